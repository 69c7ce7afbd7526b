package dev.tipoff.runner.sweep;

import dev.tipoff.messaging.backlog.Backlog;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What one sweep does.
 *
 * @param waiting how many ended windows have lag and no drain, for want of room
 */
record SweepPlan(List<Start> starts, List<Backlog> spent, int waiting) {

    record Start(Backlog backlog, int drains) {}

    /** @param backlogs oldest first */
    static SweepPlan of(List<Backlog> backlogs, Map<String, Integer> running, Instant now, SweepSettings settings) {
        int room = settings.maxDrains()
                - running.values().stream().mapToInt(Integer::intValue).sum();
        List<Start> starts = new ArrayList<>();
        List<Backlog> spent = new ArrayList<>();
        int waiting = 0;
        for (Backlog backlog : backlogs) {
            if (!backlog.window().hasEnded(now.minus(settings.grace())) || running.containsKey(backlog.topic())) {
                continue;
            }
            if (backlog.lag() == 0) {
                if (backlog.window().hasEnded(now.minus(settings.keepSpent()))) {
                    spent.add(backlog);
                }
            } else if (room <= 0) {
                waiting++;
            } else {
                long forTheLag = (backlog.lag() - 1) / settings.recordsPerDrain() + 1;
                int drains = (int)
                        Math.min(forTheLag, Math.min(room, backlog.withLag().size()));
                starts.add(new Start(backlog, drains));
                room -= drains;
            }
        }
        return new SweepPlan(starts, spent, waiting);
    }

    List<String> describe(boolean dryRun) {
        List<String> lines = new ArrayList<>();
        for (Start start : starts) {
            lines.add(String.format(
                    Locale.US,
                    "%s %d %s for %s, which ended at %s and has a lag of %,d.",
                    dryRun ? "Would start" : "Started",
                    start.drains(),
                    start.drains() == 1 ? "drain" : "drains",
                    start.backlog().topic(),
                    start.backlog().window().end(),
                    start.backlog().lag()));
        }
        spent.forEach(
                backlog -> lines.add((dryRun ? "Would remove " : "Removed ") + backlog.topic() + ", which is spent."));
        if (waiting > 0) {
            lines.add("Windows that wait for room under tipoff.sweep.max-drains: " + waiting + ".");
        }
        return lines;
    }
}
