package dev.tipoff.notifier.api.alerts;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.auth.SharedSubscribers;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.subscribers.ErasedReaders;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;

/** What a caller may not do with an alert that is valid in itself. */
@Singleton
class AlertAdmission {
    private final AlertStore alerts;
    private final Subscribers subscribers;
    private final ErasedReaders erased;
    private final SharedSubscribers shared;

    AlertAdmission(AlertStore alerts, Subscribers subscribers, ErasedReaders erased, SharedSubscribers shared) {
        this.alerts = alerts;
        this.subscribers = subscribers;
        this.erased = erased;
        this.shared = shared;
    }

    /** Fails with a {@link BadInput}. */
    Uni<Void> check(AlertDraft draft, Caller caller) {
        if (caller.reach().isAll() && !draft.confirm()) {
            return Uni.createFrom().voidItem();
        }
        return Uni.createFrom()
                .item(() -> caller.require(draft.publication()))
                .chain(() -> replaced(draft))
                .invoke(other -> other.ifPresent(alert -> caller.require(alert.publication())))
                .chain(() -> subscribers.address(draft.subscriberId()))
                .chain(present -> {
                    EmailAddress given = draft.email();
                    if (given == null
                            || present.filter(address -> !address.hash().equals(given.hash()))
                                    .isEmpty()) {
                        return Uni.createFrom().voidItem();
                    }
                    if (draft.confirm()) {
                        throw new BadInput("The subscriber " + draft.subscriberId()
                                + " has another address. Change that first, or leave email out.");
                    }
                    return shared.requireOwn(draft.subscriberId(), caller);
                });
    }

    /**
     * The same for a row of an import. One with an id is from an export, and brings no erased reader back unless its consent
     * is later than the erasure. Nor does one whose consent is earlier.
     */
    Uni<Void> checkImported(AlertDraft draft, Caller caller) {
        Instant agreed = draft.consent() == null ? null : draft.consent().at();
        if (draft.id() == null && agreed == null) {
            return check(draft, caller);
        }
        return check(draft, caller)
                .chain(() -> erased.last(draft.subscriberId(), draft.email()))
                .map(erasure -> erasure.filter(at -> agreed == null || !agreed.isAfter(at)))
                .chain(erasure -> erasure.isEmpty()
                        ? Uni.createFrom().voidItem()
                        : replaced(draft)
                                .invoke(other -> {
                                    if (other.filter(alert ->
                                                    alert.subscriberId().equals(draft.subscriberId()))
                                            .isEmpty()) {
                                        throw new BadInput("This reader was erased at " + erasure.get()
                                                + ". If they have subscribed since, give the row a later consent.");
                                    }
                                })
                                .replaceWithVoid());
    }

    private Uni<Optional<Alert>> replaced(AlertDraft draft) {
        return draft.id() == null ? Uni.createFrom().item(Optional.empty()) : alerts.get(draft.id());
    }
}
