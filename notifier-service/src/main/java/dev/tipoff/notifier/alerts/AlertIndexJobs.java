package dev.tipoff.notifier.alerts;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tipoff.core.flow.BackgroundJob;
import dev.tipoff.delivery.alerts.AlertIndexRepair;
import dev.tipoff.search.alerts.AlertRebuild;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;

/** The periodic work on the alert index. Every instance does all of it. */
@Singleton
class AlertIndexJobs {

    private final AlertRebuild rebuild;
    private final AlertIndexRepair repair;

    AlertIndexJobs(AlertRebuild rebuild, AlertIndexRepair repair) {
        this.rebuild = rebuild;
        this.repair = repair;
    }

    @Scheduled(every = "2s", concurrentExecution = SKIP)
    Uni<Void> heartbeat() {
        return BackgroundJob.run("Noting the rebuild's progress", rebuild::heartbeat);
    }

    @Scheduled(every = "5s", concurrentExecution = SKIP)
    Uni<Void> restore() {
        return BackgroundJob.run(
                "Looking after the alert index", () -> repair.restore().replaceWithVoid());
    }

    @Scheduled(every = "5s", concurrentExecution = SKIP)
    Uni<Void> catchUp() {
        return BackgroundJob.run("Checking changed alerts against the index", repair::catchUp);
    }
}
