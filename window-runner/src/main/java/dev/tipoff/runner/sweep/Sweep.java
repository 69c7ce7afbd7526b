package dev.tipoff.runner.sweep;

import dev.tipoff.core.flow.Each;
import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.backlog.WindowTopics;
import dev.tipoff.messaging.records.MatchBatch;
import dev.tipoff.messaging.state.SweepLog;
import dev.tipoff.runner.drain.PartitionReader;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

@Singleton
class Sweep {

    private final WindowTopics windowTopics;
    private final Drains drains;
    private final SweepSettings settings;
    private final SweepLog log;
    private final Clock clock;
    private final PartitionReader reader;

    Sweep(
            WindowTopics windowTopics,
            Drains drains,
            SweepSettings settings,
            SweepLog log,
            Clock clock,
            PartitionReader reader) {
        this.reader = reader;
        this.windowTopics = windowTopics;
        this.drains = drains;
        this.settings = settings;
        this.log = log;
        this.clock = clock;
    }

    /** Blocks until the drains are started and the topics removed. */
    SweepPlan run(boolean dryRun) {
        return drains.exclusively(() -> {
            // Asked first, so that a drain which ends meanwhile is not taken for lag that nobody works on.
            Map<String, Integer> running = drains.running();
            Instant now = clock.instant();
            List<Backlog> ended = windowTopics
                    .backlogs(window -> window.hasEnded(now))
                    .chain(windowTopics::readyToSweep)
                    .call(ready -> dryRun ? Uni.createFrom().voidItem() : windowTopics.record(ready))
                    .await()
                    .indefinitely();
            SweepPlan plan = SweepPlan.of(ended, this::matchesIn, running, now, settings);
            return dryRun ? plan : carryOut(plan);
        });
    }

    /** A record lists the readers of an article, so a window with few records needs no closer look. */
    private long matchesIn(Backlog backlog) {
        return backlog.lag() * MatchBatch.MOST_ALERTS <= settings.recordsPerDrain()
                ? backlog.lag()
                : reader.estimateMatches(backlog).await().indefinitely();
    }

    /** A sweep that is overtaken starts nothing more, since its count of the room is out of date. */
    private SweepPlan carryOut(SweepPlan plan) {
        List<SweepPlan.Start> started = new ArrayList<>();
        for (SweepPlan.Start start : plan.starts()) {
            if (!drains.start(start.backlog(), start.drains())) {
                break;
            }
            started.add(start);
        }
        List<Backlog> removed = Each.map(
                        plan.spent(),
                        8,
                        spent -> windowTopics.delete(spent).map(gone -> gone ? List.of(spent) : List.<Backlog>of()))
                .map(each -> each.stream().flatMap(List::stream).toList())
                .call(windowTopics::forgetRemoved)
                .call(() -> log.record(settings.interval()))
                .await()
                .indefinitely();
        return new SweepPlan(started, removed, plan.waiting());
    }
}
