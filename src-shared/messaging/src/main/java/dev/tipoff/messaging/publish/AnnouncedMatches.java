package dev.tipoff.messaging.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.messaging.records.PendingMatchesEvent;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Remembers what this process has announced as {@link PendingMatchesEvent}, so that it does so once for an alert and a window, and
 * not for every match. It is a fixed table of 4 MB, where a cache would take some 100 bytes for each of half a million entries. What drops out of it is announced again, which does no harm.
 */
final class AnnouncedMatches {

    private static final int SLOTS = 1 << 19;

    /** A slot's low bits say how many seconds before the window's end the announcement starts, and the rest whose it is. */
    private static final long SECONDS = (1 << 24) - 1;

    private final AtomicLongArray slots = new AtomicLongArray(SLOTS);

    boolean covers(PendingMatchesEvent waiting) {
        return waiting.alertIds().stream()
                .map(alertId -> hash(waiting, alertId))
                .allMatch(hash -> {
                    long slot = slots.get(slot(hash));
                    return (slot & ~SECONDS) == (hash & ~SECONDS) && (slot & SECONDS) >= seconds(waiting);
                });
    }

    void add(PendingMatchesEvent waiting) {
        for (String alertId : waiting.alertIds()) {
            long hash = hash(waiting, alertId);
            slots.set(slot(hash), (hash & ~SECONDS) | Math.min(SECONDS, seconds(waiting)));
        }
    }

    private static int slot(long hash) {
        return (int) hash & (SLOTS - 1);
    }

    private static long seconds(PendingMatchesEvent waiting) {
        return Math.max(0, Duration.between(waiting.at(), waiting.until()).toSeconds());
    }

    private static long hash(PendingMatchesEvent waiting, String alertId) {
        String key = String.join(
                "\n",
                waiting.subscriberId(),
                alertId,
                waiting.window(),
                waiting.destination().key());
        return ByteBuffer.wrap(Sha256.of(key.getBytes(UTF_8))).getLong();
    }
}
