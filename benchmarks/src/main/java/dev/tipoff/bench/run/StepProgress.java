package dev.tipoff.bench.run;

import com.google.errorprone.annotations.FormatMethod;
import dev.tipoff.servers.process.Polling;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Follows one step of a run on standard error, so that standard output has the results alone. */
public final class StepProgress {
    private static final long RUN_START = System.nanoTime();
    private static final double SECONDS_BETWEEN_LINES = 10;
    private static final double SECONDS_BEFORE_ASKING = 2;
    private static final Duration STALL = Duration.ofMinutes(2);

    private final String step;
    private final long total;
    private final long start = System.nanoTime();
    private long lastLine = start;

    public StepProgress(String step, long total) {
        this.step = step;
        this.total = total;
        say("%s: %,d to do", step, total);
    }

    @FormatMethod
    public static void say(String format, Object... values) {
        System.err.printf(
                Locale.ROOT,
                "%tT %6.1f s  %s%n",
                LocalTime.now(ZoneId.systemDefault()),
                secondsSince(RUN_START),
                String.format(Locale.ROOT, format, values));
    }

    public static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }

    public void reached(long done) {
        if (secondsSince(lastLine) >= SECONDS_BETWEEN_LINES) {
            lastLine = System.nanoTime();
            say("%s: %,d of %,d, %,.0f a second", step, done, total, done / secondsSince(start));
        }
    }

    /** Gives the seconds that the step took. */
    public double finish() {
        double seconds = secondsSince(start);
        say("%s: done in %.2f s, %,.0f a second", step, seconds, total / seconds);
        return seconds;
    }

    /**
     * Waits for a count to reach the total, and gives the seconds that the step took. Asking takes processor time from
     * what is measured, so it asks often only when the end is near.
     */
    public double await(LongSupplier count) {
        return await(count, () -> false);
    }

    /** @param over whether no more will come, which is asked only while the count stands still */
    public double await(LongSupplier count, BooleanSupplier over) {
        long done = 0;
        long lastChange = System.nanoTime();
        while (done < total) {
            double millisGone = 1000 * secondsSince(start);
            double millisLeft = done == 0 ? millisGone / 3 : millisGone / done * (total - done);
            // The first few are slow, so an early estimate is far too long.
            Polling.pause(Duration.ofMillis((long)
                    Math.max(10, Math.min(500, Math.min(millisGone / 4, millisLeft / 3)))));
            long now = count.getAsLong();
            if (now != done) {
                done = now;
                lastChange = System.nanoTime();
            } else if (secondsSince(lastChange) > SECONDS_BEFORE_ASKING && over.getAsBoolean()) {
                say("%s: ended at %,d of %,d", step, done, total);
                return secondsSince(start);
            } else if (secondsSince(lastChange) > STALL.toSeconds()) {
                throw new BenchFailure(
                        step + " has stood at " + done + " of " + total + " for " + STALL.toMinutes() + " minutes.");
            }
            reached(done);
        }
        return finish();
    }
}
