package dev.tipoff.messaging.records;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.schedule.Window;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** A record on {@code seen}: these alerts have matches, from one time on, in a window that is open until another. */
@RegisterForReflection
public record PendingMatchesEvent(String kind, String subscriberId, List<String> alertIds, Instant at, Instant until) {

    public static final String KIND = "waiting";

    public PendingMatchesEvent {
        requireNonNull(subscriberId, "subscriberId");
        requireNonNull(at, "at");
        requireNonNull(until, "until");
        alertIds = List.copyOf(alertIds);
    }

    /** To the second, so that one announcement covers the articles that are matched side by side. */
    public static PendingMatchesEvent of(Match match, Window window) {
        return new PendingMatchesEvent(
                KIND, match.subscriberId(), match.alertIds(), match.at().truncatedTo(ChronoUnit.SECONDS), window.end());
    }
}
