package dev.tipoff.percolator.feeds;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tipoff.core.flow.BackgroundJob;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.input.BadInput;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.common.annotation.NonBlocking;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jboss.logging.Logger;

/** Gives each feed its turn when it is due. The polls run side by side, so a slow one holds up no other. */
@Singleton
public class FeedPoller {

    private static final Logger LOG = Logger.getLogger(FeedPoller.class);

    private static final Duration AFTER_OUTAGE = Duration.ofSeconds(5);
    private static final Duration SLOW_TURN = Duration.ofSeconds(5);

    private final FeedSources sources;
    private final PollQueue queue;
    private final PollClaims claims;
    private final Clock clock;
    private volatile boolean stopping;

    FeedPoller(FeedSettings settings, FeedSources sources, PollClaims claims, Clock clock) {
        if (settings.inFlight() < 1
                || settings.maxBytes() < 1
                || settings.timeout().toSeconds() < 1
                || settings.interval().toSeconds() < 1
                || settings.maxAge().toSeconds() < 1) {
            throw new BadInput("tipoff.feeds.in-flight and .max-bytes must be 1 or more, and .timeout, .interval and"
                    + " .max-age 1s or more.");
        }
        this.sources = sources;
        this.queue = new PollQueue(settings.inFlight());
        this.claims = claims;
        this.clock = clock;
    }

    public void start() {
        queue.replace(sources.all(), clock.instant());
        beginDue();
    }

    void stop(@Observes ShutdownEvent event) {
        stopping = true;
    }

    @Scheduled(every = "1s", concurrentExecution = SKIP)
    Uni<Void> followChanges() {
        return BackgroundJob.run(
                "Looking for changes to the feeds",
                () -> sources.refresh()
                        .invoke(all -> queue.replace(all, clock.instant()))
                        .invoke(this::beginDue)
                        .replaceWithVoid());
    }

    /** Also runs when a turn ends, so that many feeds are not held to one batch a second. */
    @Scheduled(every = "1s")
    @NonBlocking
    void beginDue() {
        if (!stopping) {
            queue.beginDue(clock.instant()).forEach(this::begin);
        }
    }

    private void begin(FeedSource source) {
        Instant began = clock.instant();
        Uni.createFrom()
                .deferred(() -> sources.latest(source))
                .chain(latest -> latest.map(claims::take)
                        .orElseGet(() -> Uni.createFrom().item(soon())))
                .subscribe()
                .with(
                        next -> {
                            endTurn(source, began, next);
                            beginDue();
                        },
                        failure -> {
                            LOG.logf(
                                    failure instanceof Outage ? Logger.Level.DEBUG : Logger.Level.WARN,
                                    "The feed %s has to wait: %s",
                                    source.name(),
                                    failure);
                            endTurn(source, began, soon());
                        });
    }

    private PollClaims.Next soon() {
        return new PollClaims.Next(clock.instant().plus(AFTER_OUTAGE), false);
    }

    private void endTurn(FeedSource source, Instant began, PollClaims.Next next) {
        Instant now = clock.instant();
        queue.end(source, next.at(), !next.failing() && now.isBefore(began.plus(SLOW_TURN)), now);
    }
}
