package dev.tipoff.delivery.links;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.publication.Publication;
import java.util.List;
import java.util.function.Function;

/**
 * The alerts that one mail came from. A header line holds 998 characters, so each is named by a short hash of its id,
 * and where there are too many for that, they are named by their frequencies.
 */
public record Unsubscription(String subscriberId, List<String> marks, Publication publication) {
    private static final int MOST_NAMED = 36;

    /** Links that were sent for all alerts name these, and no frequency that came later. */
    private static final List<String> ALL = List.of("immediate", "hourly", "daily", "weekly");

    /** @param alerts of one publication, at least one */
    public static Unsubscription of(List<Alert> alerts) {
        Function<Alert, String> mark = alerts.size() <= MOST_NAMED ? Unsubscription::hash : Unsubscription::frequency;
        return new Unsubscription(
                alerts.get(0).subscriberId(),
                alerts.stream().map(mark).distinct().toList(),
                alerts.get(0).publication());
    }

    public static Unsubscription ofAll(String subscriberId, Publication publication) {
        return new Unsubscription(subscriberId, ALL, publication);
    }

    /** @param alert of its subscriber, or of another who has the same address */
    public boolean covers(Alert alert) {
        return marks.contains(hash(alert))
                || (alert.publication().equals(publication)
                        && (marks.contains(frequency(alert)) || marks.containsAll(ALL)));
    }

    private static String hash(Alert alert) {
        return Sha256.key(alert.id()).substring(0, 10);
    }

    private static String frequency(Alert alert) {
        return alert.schedule().frequency().label();
    }
}
