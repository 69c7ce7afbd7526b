package dev.tipoff.search.alerts;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.schedule.Schedule;

/**
 * All that routing needs to know of an alert. It is stored as one keyword that starts with the subscriber, so
 * percolation loads no document, and one subscriber's alerts come next to each other.
 */
public record Route(String subscriberId, String alertId, Schedule schedule, Destination destination) {

    /** Ids hold no control characters, so this sorts before all that they do hold. */
    private static final String SEPARATOR = "\u001f";

    static String encode(Alert alert) {
        return String.join(
                SEPARATOR,
                alert.subscriberId(),
                alert.id(),
                alert.schedule().code(),
                alert.destination().key());
    }

    public Route withoutQuietHours() {
        return new Route(subscriberId, alertId, schedule.withQuietHours(null), destination);
    }

    public static Route decode(String key) {
        String[] parts = key.split(SEPARATOR, -1);
        return new Route(parts[0], parts[1], Schedule.fromCode(parts[2]), new Destination(parts[3]));
    }
}
