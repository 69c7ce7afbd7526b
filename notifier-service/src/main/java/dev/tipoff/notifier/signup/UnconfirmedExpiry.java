package dev.tipoff.notifier.signup;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tipoff.core.flow.BackgroundJob;
import dev.tipoff.delivery.alerts.AlertUpdates;
import dev.tipoff.notifier.web.page.PageSettings;
import dev.tipoff.search.alerts.AlertIndex;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Deletes the alerts that were not confirmed in time. Every instance does, and they need not take turns. */
@Singleton
class UnconfirmedExpiry {
    private final AlertIndex index;
    private final AlertUpdates updates;
    private final Clock clock;
    private final Duration lifetime;

    UnconfirmedExpiry(AlertIndex index, AlertUpdates updates, Clock clock, PageSettings settings) {
        this.index = index;
        this.updates = updates;
        this.clock = clock;
        this.lifetime = settings.confirmWithin();
    }

    @Scheduled(every = "5s", concurrentExecution = SKIP)
    Uni<Void> deleteExpired() {
        Instant before = clock.instant().minus(lifetime);
        return BackgroundJob.run(
                "Deleting unconfirmed alerts",
                () -> index.awaitedSince(before)
                        .chain(ids -> updates.delete(
                                ids,
                                alert -> alert.awaitsConfirmation()
                                        && alert.createdAt().isBefore(before),
                                "by expiry")));
    }
}
