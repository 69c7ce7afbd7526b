package dev.tipoff.notifier.auth;

import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.store.alerts.AlertStore;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;

/** Subscribers are the whole install's, so a caller who is kept to some publications may share one with the others. */
@Singleton
public class SharedSubscribers {
    private final AlertStore alerts;

    SharedSubscribers(AlertStore alerts) {
        this.alerts = alerts;
    }

    public Uni<Boolean> isShared(String subscriberId, PublicationSet reach) {
        return reach.isAll()
                ? Uni.createFrom().item(false)
                : alerts.ofSubscriber(subscriberId)
                        .map(own -> own.stream().anyMatch(alert -> !reach.has(alert.publication())));
    }

    public Uni<Boolean> isKnown(String subscriberId, PublicationSet reach) {
        return reach.isAll()
                ? Uni.createFrom().item(true)
                : alerts.ofSubscriber(subscriberId)
                        .map(own -> own.stream().anyMatch(alert -> reach.has(alert.publication())));
    }

    /** For what changes the whole subscriber: their address, or their erasure. */
    public Uni<Void> requireOwn(String subscriberId, Caller caller) {
        return isShared(subscriberId, caller.reach())
                .invoke(shared -> {
                    if (shared) {
                        throw caller.forbidden("may not change a subscriber who has alerts in other publications");
                    }
                })
                .replaceWithVoid();
    }
}
