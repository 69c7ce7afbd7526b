package dev.tipoff.percolator.feeds;

import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.publication.Publications;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.common.annotation.NonBlocking;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.logging.Logger;

/** Gives each feed its turn when it is due. The polls run side by side, so a slow one holds up no other. */
@Singleton
public class FeedPoller {

    private static final Logger LOG = Logger.getLogger(FeedPoller.class);

    private static final Duration AFTER_OUTAGE = Duration.ofSeconds(5);

    private final List<FeedSource> sources;
    private final int inFlight;
    private final PollClaims claims;
    private final Clock clock;
    private volatile boolean stopping;

    /** When to look at each feed next. One that is having its turn is not in here. */
    private final Map<FeedSource, Instant> waiting = new ConcurrentHashMap<>();

    FeedPoller(FeedSettings settings, PollClaims claims, Clock clock, Publications publications) {
        if (settings.inFlight() < 1
                || settings.maxBytes() < 1
                || settings.timeout().toSeconds() < 1) {
            throw new BadInput("tipoff.feeds.in-flight and .max-bytes must be 1 or more, and .timeout 1s or more.");
        }
        this.sources = settings.sources().entrySet().stream()
                .map(source -> FeedSource.of(source.getKey(), source.getValue(), settings.interval(), publications))
                .toList();
        this.inFlight = settings.inFlight();
        this.claims = claims;
        this.clock = clock;
    }

    public void start() {
        sources.forEach(source -> waiting.put(source, Instant.MIN));
        beginDue();
    }

    void stop(@Observes ShutdownEvent event) {
        stopping = true;
    }

    /** Also runs when a turn ends, so that many feeds are not held to one batch a second. */
    @Scheduled(every = "1s")
    @NonBlocking
    synchronized void beginDue() {
        if (stopping) {
            return;
        }
        Instant now = clock.instant();
        int running = sources.size() - waiting.size();
        List<FeedSource> due = Map.copyOf(waiting).entrySet().stream()
                .filter(feed -> !feed.getValue().isAfter(now))
                .sorted(Map.Entry.comparingByValue())
                .limit(Math.max(0, inFlight - running))
                .map(Map.Entry::getKey)
                .toList();
        due.forEach(waiting::remove);
        due.forEach(this::begin);
    }

    private void begin(FeedSource source) {

        Uni.createFrom()
                .<Instant>deferred(() -> claims.take(source))
                .subscribe()
                .with(next -> endTurn(source, next), failure -> {
                    LOG.logf(
                            failure instanceof Outage ? Logger.Level.DEBUG : Logger.Level.WARN,
                            "The feed %s has to wait: %s",
                            source.name(),
                            failure);
                    waiting.put(source, clock.instant().plus(AFTER_OUTAGE));
                });
    }

    private void endTurn(FeedSource source, Instant next) {
        waiting.put(source, next);
        beginDue();
    }
}
