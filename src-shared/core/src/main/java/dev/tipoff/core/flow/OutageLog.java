package dev.tipoff.core.flow;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jboss.logging.Logger;

/** Counts how often this process has found a server or the relay unavailable, and logs a few of each server's outages. */
public final class OutageLog {

    /** Operators' log settings may name this category. */
    private static final Logger LOG = Logger.getLogger(RetryPolicy.class);

    private static final long QUIET_NANOS = Duration.ofSeconds(15).toNanos();
    private static final Map<String, Long> LAST_REPORTS = new ConcurrentHashMap<>();
    private static final AtomicLong FAILED_TRIES = new AtomicLong();

    private OutageLog() {}

    public static long failedTries() {
        return FAILED_TRIES.get();
    }

    /** For an outage that its caller logs. */
    public static void countFailedTry() {
        FAILED_TRIES.incrementAndGet();
    }

    static void report(Outage outage) {
        countFailedTry();
        long now = System.nanoTime();
        Long last = LAST_REPORTS.get(outage.server());
        if (last == null || now - last > QUIET_NANOS) {
            LAST_REPORTS.put(outage.server(), now);
            LOG.warnf("%s. Work waits until it is back.", outage.getMessage());
        }
    }
}
