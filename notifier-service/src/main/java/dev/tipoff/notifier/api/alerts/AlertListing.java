package dev.tipoff.notifier.api.alerts;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.notifier.http.Listing;
import dev.tipoff.search.alerts.AlertIndex;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.subscribers.PendingAddresses;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pages through alerts in the order of their ids. */
@Singleton
class AlertListing {
    /** Whatever is given must hold. */
    record Filter(@Nullable String subscriberId, @Nullable EmailAddress email, PublicationSet within) {}

    private final AlertIndex index;
    private final AlertStore store;
    private final Subscribers subscribers;
    private final PendingAddresses pending;

    AlertListing(AlertIndex index, AlertStore store, Subscribers subscribers, PendingAddresses pending) {
        this.index = index;
        this.store = store;
        this.subscribers = subscribers;
        this.pending = pending;
    }

    Uni<Listing<Alert>> page(Filter filter, @Nullable String afterId, int size) {
        String subscriberId = filter.subscriberId();
        if (subscriberId == null && filter.email() == null) {
            // Only the index has all ids in order.
            return index.list(filter.within(), afterId, size + 1)
                    .map(copies -> Listing.of(copies.stream().map(Alert::id).toList(), size, id -> id))
                    .chain(ids -> store.get(ids.items())
                            .map(found -> ids.with(found.stream()
                                    .filter(alert -> filter.within().has(alert.publication()))
                                    .toList())));
        }
        return (filter.email() == null ? store.ofSubscriber(requireNonNull(subscriberId)) : ofAddress(filter.email()))
                .map(own -> Listing.of(
                        own.stream()
                                .filter(alert -> subscriberId == null
                                        || alert.subscriberId().equals(subscriberId))
                                .filter(alert -> filter.within().has(alert.publication()))
                                .filter(alert -> afterId == null || alert.id().compareTo(afterId) > 0)
                                .distinct()
                                .sorted(Comparator.comparing(Alert::id))
                                .toList(),
                        size,
                        Alert::id));
    }

    /** With those that it has yet to confirm. */
    private Uni<List<Alert>> ofAddress(EmailAddress address) {
        return Uni.combine()
                .all()
                .unis(
                        subscribers.withAddress(address).chain(ids -> Each.map(ids, 8, store::ofSubscriber)),
                        pending.withAddress(address, 1000)
                                .chain(asked -> store.get(asked.stream()
                                        .map(PendingAddresses.Pending::alertId)
                                        .toList())))
                .with((own, awaited) -> Stream.concat(own.stream().flatMap(List::stream), awaited.stream())
                        .toList());
    }
}
