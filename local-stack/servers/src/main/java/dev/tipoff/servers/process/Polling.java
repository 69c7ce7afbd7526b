package dev.tipoff.servers.process;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Polls for what another process gives no signal of. */
public final class Polling {
    private static final Duration PAUSE = Duration.ofMillis(100);

    private Polling() {}

    /** Whether the condition came true in time. */
    public static boolean until(BooleanSupplier condition, Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            pause(PAUSE);
        }
        return true;
    }

    /** Returns at once for a length that is not positive. */
    public static void pause(Duration length) {
        try {
            Thread.sleep(Math.max(0, length.toMillis()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LaunchFailure("Interrupted while waiting for a process.", e);
        }
    }
}
