package dev.tipoff.delivery.erasure;

import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.search.alerts.AlertIndex;
import dev.tipoff.store.seen.SeenSets;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;

/** Removes a subscriber from every store. Each step can be repeated, and none depends on what an earlier one removed. */
@Singleton
public class Erasures {

    private final Subscribers subscribers;
    private final SeenSets seenSets;
    private final AlertIndex alerts;
    private final Clock clock;

    Erasures(Subscribers subscribers, SeenSets seenSets, AlertIndex alerts, Clock clock) {

        this.subscribers = subscribers;
        this.seenSets = seenSets;
        this.alerts = alerts;
        this.clock = clock;
    }

    /** The address goes first, which stops all mail. The mark comes after the alerts, so it is later than their matches. */
    public Uni<Void> erase(String subscriberId) {
        return subscribers
                .eraseAddress(subscriberId)
                .chain(() -> alerts.ofSubscriber(subscriberId))
                .chain(own -> alerts.deleteAll(
                        own.stream().map(alert -> alert.value().id()).toList()))
                .chain(() -> seenSets.markErased(subscriberId))
                .chain(() -> purge(subscriberId));
    }

    /** Runs a delivery. If its subscriber was erased meanwhile, what it has put on record is erased after it. */
    public <T> Uni<T> around(String subscriberId, Uni<T> delivery) {
        return Uni.createFrom().deferred(() -> {
            Instant began = clock.instant();
            return delivery.call(() -> RetryPolicy.STANDARD.with(() -> seenSets.erasure(subscriberId)
                    .chain(erased -> erased.isEmpty()
                            ? Uni.createFrom().voidItem()
                            : eraseAgain(subscriberId, !erased.get().isBefore(began)))));
        });
    }

    /** An earlier erasure counts too: the process that was sending at the time may have died before it got here. */
    private Uni<Void> eraseAgain(String subscriberId, boolean meanwhile) {
        return exists(subscriberId).chain(isBack -> {
            if (isBack) {
                return Uni.createFrom().voidItem();
            }
            return meanwhile
                    ? seenSets.markErased(subscriberId).chain(() -> purge(subscriberId))
                    : subscribers.eraseRecords(subscriberId);
        });
    }

    /** A subscriber with webhooks alone has no address. */
    private Uni<Boolean> exists(String subscriberId) {
        return subscribers
                .address(subscriberId)
                .chain(address -> address.isPresent()
                        ? Uni.createFrom().item(true)
                        : alerts.list(subscriberId, null, 1).map(own -> !own.isEmpty()));
    }

    private Uni<Void> purge(String subscriberId) {
        return subscribers.eraseRecords(subscriberId).chain(() -> seenSets.purge(subscriberId));
    }
}
