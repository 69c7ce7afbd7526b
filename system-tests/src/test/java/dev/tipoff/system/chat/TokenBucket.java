package dev.tipoff.system.chat;

import java.time.Duration;

/** A service's rate: so many at once, and one more after each interval. */
final class TokenBucket {
    private final int size;
    private final Duration interval;
    private double tokens;
    private long filledAt = System.nanoTime();

    TokenBucket(int size, Duration interval) {
        this.size = size;
        this.interval = interval;
        this.tokens = size;
    }

    boolean take() {
        long now = System.nanoTime();
        tokens = Math.min(size, tokens + (double) (now - filledAt) / interval.toNanos());
        filledAt = now;
        if (tokens < 1) {
            return false;
        }
        tokens--;
        return true;
    }
}
