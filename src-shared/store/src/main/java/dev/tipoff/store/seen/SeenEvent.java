package dev.tipoff.store.seen;

import dev.tipoff.messaging.records.PendingMatchesEvent;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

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

    /** As elements of the row's column {@code recent}. Each has its time, so that the order of their writes does not matter. */
    Set<String> asRecent() {
        return ids.stream()
                .map(id -> kind.name() + ' ' + at.toEpochMilli() + ' ' + id)
                .collect(Collectors.toSet());
    }

    static SeenEvent ofRecent(String element) {
        String[] parts = element.split(" ", 3);
        return new SeenEvent(Kind.valueOf(parts[0]), List.of(parts[2]), Instant.ofEpochMilli(Long.parseLong(parts[1])));
    }
}
