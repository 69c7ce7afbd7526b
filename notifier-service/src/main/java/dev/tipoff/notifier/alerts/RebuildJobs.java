package dev.tipoff.notifier.alerts;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tipoff.core.flow.BackgroundJob;
import dev.tipoff.search.alerts.AlertRebuild;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;

/** Shows that this instance's rebuild of the alert index is alive, and clears up after one whose process died. */
@Singleton
class RebuildJobs {
    private final AlertRebuild rebuild;

    RebuildJobs(AlertRebuild rebuild) {
        this.rebuild = rebuild;
    }

    @Scheduled(every = "2s", concurrentExecution = SKIP)
    Uni<Void> heartbeat() {
        return BackgroundJob.run("Noting the rebuild's progress", rebuild::heartbeat);
    }

    @Scheduled(every = "5s", concurrentExecution = SKIP)
    Uni<Void> tidy() {
        return BackgroundJob.run("Looking for a dead rebuild", rebuild::tidy);
    }
}
