package dev.tipoff.messaging.records;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.schedule.Window;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record on {@code seen}: these alerts have matches, from one time on, in a window that is open until another. It is
 * also all that a window's topic is restored from.
 *
 * @param window its name. Format version 1 has neither this nor the destination
 */
@RegisterForReflection
public record PendingMatchesEvent(
        String kind,
        String subscriberId,
        List<String> alertIds,
        Instant at,
        Instant until,
        @Nullable String window,
        Destination destination) {

    public static final String KIND = "waiting";

    public PendingMatchesEvent {
        requireNonNull(subscriberId, "subscriberId");
        requireNonNull(at, "at");
        requireNonNull(until, "until");
        alertIds = List.copyOf(alertIds);
        destination = requireNonNullElse(destination, Destination.MAIL);
    }

    /** To the second, so that one announcement covers the articles that are matched side by side. */
    public static PendingMatchesEvent of(WindowEntry entry, Window window) {
        Instant at = entry instanceof Match match ? match.at() : ((Saturation) entry).from();
        return new PendingMatchesEvent(
                KIND,
                entry.subscriberId(),
                entry.alertIds(),
                at.truncatedTo(ChronoUnit.SECONDS),
                window.end(),
                window.name(),
                entry.destination());
    }

    /** Entries that have the digest of that window search for the announced matches. None, if it is another's. */
    public List<Saturation> asSearches(Window lost) {
        return (window == null ? until.equals(lost.end()) : window.equals(lost.name()))
                ? alertIds.stream()
                        .map(alertId -> new Saturation(subscriberId, alertId, at, until, destination))
                        .toList()
                : List.of();
    }
}
