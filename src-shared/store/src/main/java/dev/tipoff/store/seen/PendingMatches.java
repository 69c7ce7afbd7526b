package dev.tipoff.store.seen;

import dev.tipoff.core.crypto.Sha256;
import java.time.Instant;
import java.util.Map;

/**
 * An alert has matches in a window. The percolator says so only once, so this outlives an erasure, in case the same
 * alert is saved again. Hence it names the alert by a hash.
 */
public record PendingMatches(String alertMark, Instant since, Instant until) {

    public static String mark(String alertId) {
        return Sha256.key(alertId).substring(0, 12);
    }

    static String key(String alertId, Instant until) {
        return mark(alertId) + " " + until.toEpochMilli();
    }

    static PendingMatches of(Map.Entry<String, Instant> stored) {
        String[] parts = stored.getKey().split(" ", 2);
        return new PendingMatches(parts[0], stored.getValue(), Instant.ofEpochMilli(Long.parseLong(parts[1])));
    }
}
