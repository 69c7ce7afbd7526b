package dev.tipoff.messaging.records;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.Destination;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.List;

/**
 * An article matched some of a subscriber's alerts.
 *
 * @param at when the percolator took this version of the article in
 * @param overflow it was due at once, and waits for a digest because of the burst limit
 */
@RegisterForReflection
public record Match(
        String subscriberId,
        String articleId,
        List<String> alertIds,
        Instant at,
        boolean overflow,
        Destination destination)
        implements WindowEntry, DeliveryTask {

    public Match {
        requireNonNull(subscriberId, "subscriberId");
        requireNonNull(articleId, "articleId");
        requireNonNull(at, "at");
        alertIds = List.copyOf(alertIds);
        destination = requireNonNullElse(destination, Destination.MAIL);
    }

    @Override
    public Match forAlerts(List<Alert> alerts) {
        return new Match(
                subscriberId,
                articleId,
                alerts.stream().map(Alert::id).toList(),
                at,
                overflow,
                alerts.get(0).destination());
    }

    public Match asOverflow() {
        return new Match(subscriberId, articleId, alertIds, at, true, destination);
    }
}
