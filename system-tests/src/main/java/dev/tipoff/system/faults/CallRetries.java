package dev.tipoff.system.faults;

import dev.tipoff.servers.process.Polling;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;

/** The suite's own calls suffer its faults too, and are repeated as any client would repeat them. */
public final class CallRetries {
    private CallRetries() {}

    public static <T> T of(String what, Duration limit, Supplier<T> call) {
        Instant deadline = Instant.now().plus(limit);
        while (true) {
            try {
                return call.get();
            } catch (RuntimeException e) {
                if (Instant.now().isAfter(deadline)) {
                    throw new IllegalStateException(what + " failed for " + limit.toSeconds() + " s: " + e, e);
                }
                Polling.pause(Duration.ofMillis(500));
            }
        }
    }
}
