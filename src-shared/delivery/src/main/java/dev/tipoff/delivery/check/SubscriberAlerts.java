package dev.tipoff.delivery.check;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.history.Outcome;
import io.smallrye.mutiny.Uni;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Some alerts of one subscriber, as they are this moment. One that has passed to another subscriber counts as gone.
 */
public record SubscriberAlerts(Map<String, Alert> byId) {

    public static Uni<SubscriberAlerts> load(AlertStore store, String subscriberId, Collection<String> alertIds) {
        return store.get(alertIds)
                .map(found -> new SubscriberAlerts(found.stream()
                        .filter(alert -> alert.subscriberId().equals(subscriberId))
                        .collect(Collectors.toMap(Alert::id, alert -> alert))));
    }

    /** Those of these alerts that are active, in the order given. */
    public List<Alert> active(Collection<String> alertIds) {
        return existing(alertIds).stream().filter(Alert::isActive).toList();
    }

    /** Those of them that go to this destination. */
    public List<Alert> active(Destination destination, Collection<String> alertIds) {
        return active(alertIds).stream()
                .filter(alert -> alert.destination().equals(destination))
                .toList();
    }

    /** The active ones, in a list for each destination. */
    public Collection<List<Alert>> byDestination(Collection<String> alertIds) {
        return active(alertIds).stream()
                .collect(Collectors.groupingBy(Alert::destination))
                .values();
    }

    /** The active ones that go elsewhere by now, in a list for each destination. */
    public List<List<Alert>> movedFrom(Destination destination, Collection<String> alertIds) {
        return byDestination(alertIds).stream()
                .filter(group -> !group.get(0).destination().equals(destination))
                .toList();
    }

    /** Why nothing is sent for these alerts, none of which is active at the destination in question. */
    public Outcome whyInactive(Collection<String> alertIds) {
        return Outcome.ofInactive(existing(alertIds));
    }

    private List<Alert> existing(Collection<String> alertIds) {
        return alertIds.stream().map(byId::get).filter(Objects::nonNull).toList();
    }
}
