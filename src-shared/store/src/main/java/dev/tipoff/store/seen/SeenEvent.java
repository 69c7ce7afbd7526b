package dev.tipoff.store.seen;

import dev.tipoff.messaging.records.PendingMatchesEvent;
import java.time.Instant;
import java.util.List;

/** @param ids of articles, or the keys of {@link PendingMatches}s */
public record SeenEvent(Kind kind, List<String> ids, Instant at) {

    public enum Kind {
        READ,
        NOTIFIED,
        /** The reader cleared the badge. It names no articles. */
        ALL_READ,
        WAITING
    }

    public static SeenEvent of(PendingMatchesEvent waiting) {
        return new SeenEvent(
                Kind.WAITING,
                waiting.alertIds().stream()
                        .map(alertId -> PendingMatches.key(alertId, waiting.until()))
                        .toList(),
                waiting.at());
    }
}
