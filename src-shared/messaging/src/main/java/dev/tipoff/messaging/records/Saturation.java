package dev.tipoff.messaging.records;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.Destination;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.List;

/** Percolation may have skipped an alert between two times, so its digest has to search that span for itself. */
@RegisterForReflection
public record Saturation(String subscriberId, String alertId, Instant from, Instant until, Destination destination)
        implements WindowEntry {

    public Saturation {
        requireNonNull(subscriberId, "subscriberId");
        requireNonNull(alertId, "alertId");
        requireNonNull(from, "from");
        requireNonNull(until, "until");
        destination = requireNonNullElse(destination, Destination.MAIL);
    }

    @Override
    public List<String> alertIds() {
        return List.of(alertId);
    }

    @Override
    public Saturation forAlerts(List<Alert> alerts) {
        return new Saturation(subscriberId, alertId, from, until, alerts.get(0).destination());
    }
}
