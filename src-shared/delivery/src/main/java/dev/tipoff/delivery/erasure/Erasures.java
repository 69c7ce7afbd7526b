package dev.tipoff.delivery.erasure;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.delivery.alerts.AlertUpdates;
import dev.tipoff.search.alerts.AlertIndex;
import dev.tipoff.search.alerts.AlertIndexWriter;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.seen.SeenSetWriter;
import dev.tipoff.store.seen.SeenSets;
import dev.tipoff.store.subscribers.ErasedReaders;
import dev.tipoff.store.subscribers.Subscribers;
import dev.tipoff.store.suppressions.BounceLog;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;

/** Removes a subscriber from every store. Each step can be repeated, and none depends on what an earlier one removed. */
@Singleton
public class Erasures {

    private final Subscribers subscribers;
    private final SeenSets seenSets;
    private final AlertStore alerts;
    private final AlertUpdates updates;
    private final AlertIndex index;
    private final AlertIndexWriter indexWriter;
    private final Clock clock;
    private final SeenSetWriter seenWriter;
    private final ErasedReaders erased;
    private final BounceLog bounces;

    Erasures(
            Subscribers subscribers,
            SeenSets seenSets,
            AlertStore alerts,
            AlertUpdates updates,
            AlertIndex index,
            AlertIndexWriter indexWriter,
            Clock clock,
            SeenSetWriter seenWriter,
            ErasedReaders erased,
            BounceLog bounces) {
        this.bounces = bounces;
        this.erased = erased;
        this.seenWriter = seenWriter;

        this.subscribers = subscribers;
        this.seenSets = seenSets;
        this.alerts = alerts;
        this.updates = updates;
        this.index = index;
        this.indexWriter = indexWriter;
        this.clock = clock;
    }

    /**
     * The first steps stop all mail, and need Cassandra alone. The first mark keeps a match from being taken for one whose
     * reader was lost. The second comes after the index has lost the alerts, so it is later than their matches.
     */
    public Uni<Void> erase(String subscriberId) {
        return seenWriter
                .markErased(subscriberId)
                .chain(() -> subscribers.address(subscriberId))
                .call(address -> erased.add(subscriberId, address.orElse(null)))
                .chain(address ->
                        address.map(bounces::erase).orElse(Uni.createFrom().voidItem()))
                .chain(() -> subscribers.eraseAddress(subscriberId))
                .chain(() -> alerts.ofSubscriber(subscriberId))
                .chain(own -> updates.delete(
                        own.stream().map(Alert::id).toList(),
                        alert -> alert.subscriberId().equals(subscriberId),
                        "by erasure"))
                .chain(() -> alerts.eraseList(subscriberId))
                .chain(() -> index.ofSubscriber(subscriberId))
                .chain(copies -> indexWriter.repair(
                        copies.stream().map(copy -> copy.value().id()).toList(), alerts))
                .chain(() -> seenWriter.markErased(subscriberId))
                .chain(() -> purge(subscriberId));
    }

    /** Runs a delivery. If its subscriber was erased meanwhile, what it has put on record is erased after it. */
    public <T> Uni<T> around(String subscriberId, Uni<T> delivery) {
        return Uni.createFrom().deferred(() -> {
            Instant began = clock.instant();
            return delivery.call(() -> RetryPolicy.STANDARD.with(() -> seenSets.erasure(subscriberId)
                    .chain(at -> at.isEmpty()
                            ? Uni.createFrom().voidItem()
                            : eraseAgain(subscriberId, !at.get().isBefore(began)))));
        });
    }

    /** An earlier erasure counts too: the process that was sending at the time may have died before it got here. */
    private Uni<Void> eraseAgain(String subscriberId, boolean meanwhile) {
        return exists(subscriberId).chain(isBack -> {
            if (isBack) {
                return Uni.createFrom().voidItem();
            }
            return meanwhile
                    ? seenWriter.markErased(subscriberId).chain(() -> purge(subscriberId))
                    : subscribers.eraseRecords(subscriberId);
        });
    }

    /** A subscriber with webhooks alone has no address. */
    private Uni<Boolean> exists(String subscriberId) {
        return subscribers
                .address(subscriberId)
                .chain(address -> address.isPresent()
                        ? Uni.createFrom().item(true)
                        : alerts.ofSubscriber(subscriberId).map(own -> !own.isEmpty()));
    }

    private Uni<Void> purge(String subscriberId) {
        return subscribers.eraseRecords(subscriberId).chain(() -> seenWriter.purge(subscriberId));
    }
}
