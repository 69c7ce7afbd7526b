package dev.tipoff.runner.sweep;

import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.messaging.backlog.Backlog;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * What one sweep does.
 *
 * @param waiting how many ended windows have lag and no drain, for want of room
 */
record SweepPlan(List<Start> starts, List<Backlog> spent, int waiting) {

    record Start(Backlog backlog, int drains) {}

    /**
     * Daily, weekly and monthly windows leave one drain to the hourly ones, so that none waits behind a large one of those.
     *
     * @param backlogs oldest first
     * @param matches about how many wait in a backlog
     */
    static SweepPlan of(
            List<Backlog> backlogs,
            ToLongFunction<Backlog> matches,
            Map<String, Integer> running,
            Instant now,
            SweepSettings settings) {
        int hourly = backlogs.stream()
                .filter(SweepPlan::isHourly)
                .mapToInt(backlog -> running.getOrDefault(backlog.topic(), 0))
                .sum();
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
                continue;
            }
            int own = roomFor(backlog, room, hourly, settings.maxDrains());
            if (own <= 0) {
                waiting++;
                continue;
            }
            int most = Math.min(own, backlog.withLag().size());
            int drains = most == 1
                    ? 1
                    : (int) Math.min(most, (matches.applyAsLong(backlog) - 1) / settings.recordsPerDrain() + 1);
            starts.add(new Start(backlog, drains));
            room -= drains;
            hourly += isHourly(backlog) ? drains : 0;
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

    /** Where only one drain is allowed, an hourly window's is a second. */
    private static int roomFor(Backlog backlog, int room, int hourlyDrains, int maxDrains) {
        if (hourlyDrains > 0) {
            return room;
        }
        if (maxDrains == 1) {
            return isHourly(backlog) ? 1 : room;
        }
        return isHourly(backlog) ? room : room - 1;
    }

    private static boolean isHourly(Backlog backlog) {
        return backlog.window().frequency() == Frequency.HOURLY;
    }
}
