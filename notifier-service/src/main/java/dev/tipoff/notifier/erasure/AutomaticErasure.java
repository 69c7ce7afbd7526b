package dev.tipoff.notifier.erasure;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.flow.BackgroundJob;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.notifier.NotifierSettings;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.limits.RequestLimits;
import dev.tipoff.store.subscribers.LastAlerts;
import dev.tipoff.store.subscribers.Subscribers;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * Erases the subscribers who have had no alert for {@code tipoff.subscribers.erase-after}. One that they have unsubscribed
 * from is none. It reads every subscriber, so one instance does it, and at most once a day where the time is long.
 */
@Singleton
class AutomaticErasure {
    private static final Duration LONGEST_INTERVAL = Duration.ofDays(1);
    private static final int RUNS_IN_THAT_TIME = 10;
    private static final int AT_ONCE = 8;
    private final NotifierSettings settings;
    private final RequestLimits turns;
    private final Subscribers subscribers;
    private final LastAlerts lastAlerts;
    private final AlertStore alerts;
    private final ReaderErasure erasure;
    private final Clock clock;

    AutomaticErasure(
            NotifierSettings settings,
            RequestLimits turns,
            Subscribers subscribers,
            LastAlerts lastAlerts,
            AlertStore alerts,
            ReaderErasure erasure,
            Clock clock) {
        this.settings = settings;
        this.turns = turns;
        this.subscribers = subscribers;
        this.lastAlerts = lastAlerts;
        this.alerts = alerts;
        this.erasure = erasure;
        this.clock = clock;
    }

    void checkSetting(@Observes StartupEvent event) {
        if (settings.eraseAfter().filter(time -> time.toSeconds() < 1).isPresent()) {
            throw new BadInput(
                    "tipoff.subscribers.erase-after must be a second or more. Leave it out to erase nobody.");
        }
    }

    @Scheduled(every = "5s", concurrentExecution = SKIP)
    Uni<Void> eraseIfDue() {
        return settings.eraseAfter()
                .map(time -> BackgroundJob.run("Erasing subscribers who have no alerts", () -> takeTurn(time)))
                .orElse(Uni.createFrom().voidItem());
    }

    /** Those who have never lost an alert are in one table alone, and those who have only had webhooks in the other. */
    private Uni<Void> takeTurn(Duration time) {
        Duration interval = Collections.min(
                List.of(LONGEST_INTERVAL, time.dividedBy(RUNS_IN_THAT_TIME).plusSeconds(1)));
        RequestLimits.Rule once = new RequestLimits.Rule("automatic erasure", 1, interval);
        return turns.take(once, "")
                .chain(taken -> taken.isPresent()
                        ? Uni.createFrom().voidItem()
                        : subscribers
                                .eachPage(ids -> Each.run(ids, AT_ONCE, id -> look(id, time)))
                                .chain(() -> lastAlerts.eachPage(ids -> Each.run(ids, AT_ONCE, id -> look(id, time))))
                                .onFailure()
                                .call(() -> turns.renew(once, "")));
    }

    /** The time is read after the alerts, since it is written before one ends. */
    private Uni<Void> look(String subscriberId, Duration time) {
        return alerts.ofSubscriber(subscriberId)
                .chain(own -> own.stream().anyMatch(alert -> alert.status() != AlertStatus.UNSUBSCRIBED)
                        ? Uni.createFrom().voidItem()
                        : lastAlerts.ended(subscriberId).chain(ended -> {
                            Instant now = clock.instant();
                            if (ended.isEmpty()) {
                                return lastAlerts.put(subscriberId, now);
                            }
                            return ended.get().plus(time).isBefore(now)
                                    ? erasure.forLackOfAlerts(subscriberId)
                                    : Uni.createFrom().voidItem();
                        }));
    }
}
