package dev.tipoff.percolator.match;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tipoff.core.flow.BackgroundJob;
import dev.tipoff.search.alerts.AlertIndexMerge;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;

@Singleton
class AlertIndexUpkeep {
    private final AlertIndexMerge merge;

    AlertIndexUpkeep(AlertIndexMerge merge) {
        this.merge = merge;
    }

    @Scheduled(every = "5s", concurrentExecution = SKIP)
    Uni<Void> merge() {
        return BackgroundJob.run("Merging the alert index", merge::mergeIfDue);
    }
}
