package dev.tipoff.notifier.signup;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Consent;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.delivery.links.Confirmation;
import dev.tipoff.notifier.alerts.AlertChanges;
import dev.tipoff.notifier.alerts.ReadersAlerts;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.consent.ConsentEvent;
import dev.tipoff.store.consent.ConsentHistory;
import dev.tipoff.store.subscribers.PendingAddresses;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** The second step of double opt-in, which alone changes what a subscriber has. */
@Singleton
public class Confirmations {
    /** Where a confirmation link stands. */
    public sealed interface LinkState {}

    public record Open(Alert alert, PendingAddresses.Pending pending) implements LinkState {}

    /**
     * The address is confirmed, by this request or an earlier one.
     *
     * @param subscriberId who has the alert, which may be another than the link names
     * @param active false where the alert has been stopped or deleted since
     */
    public record Confirmed(String subscriberId, EmailAddress address, boolean active) implements LinkState {}

    public record Expired() implements LinkState {}

    private static final RetryPolicy AFTER_CONFLICT = RetryPolicy.times(
                    3, new Backoff(Duration.ofMillis(20), Duration.ofSeconds(1)))
            .on(ConcurrentModificationException.class::isInstance);
    private final AlertStore store;
    private final OptIns optIns;
    private final ReadersAlerts readers;
    private final AddressHolders holders;
    private final Subscribers subscribers;
    private final PendingAddresses pending;
    private final ConsentHistory consents;
    private final Clock clock;

    Confirmations(
            AlertStore store,
            OptIns optIns,
            ReadersAlerts readers,
            AddressHolders holders,
            Subscribers subscribers,
            PendingAddresses pending,
            ConsentHistory consents,
            Clock clock) {
        this.store = store;
        this.optIns = optIns;
        this.readers = readers;
        this.holders = holders;
        this.subscribers = subscribers;
        this.pending = pending;
        this.consents = consents;
        this.clock = clock;
    }

    public Uni<LinkState> look(Confirmation link) {
        return store.get(link.alertId()).chain(found -> {
            String owner = found.map(Alert::subscriberId).orElse(link.subscriberId());
            return Uni.combine()
                    .all()
                    .unis(
                            subscribers.address(owner),
                            pending.find(
                                    owner,
                                    each -> each.alertId().equals(link.alertId())
                                            && link.mailbox().is(each.address())))
                    .withUni((address, asked) -> {
                        if (address.isPresent() && !link.mailbox().is(address.get())) {
                            return state(new Expired());
                        }
                        if (found.isPresent() && asked.isPresent()) {
                            return state(new Open(found.get(), asked.get()));
                        }
                        if (address.isEmpty()) {
                            return state(new Expired());
                        }
                        return wasConfirmed(owner, link.alertId(), found)
                                .map(used -> used
                                        ? new Confirmed(
                                                owner,
                                                address.get(),
                                                found.filter(Alert::isActive).isPresent())
                                        : new Expired());
                    });
        });
    }

    /**
     * Ends as {@link Confirmed} or {@link Expired}. A link works once, so it never undoes a later unsubscription.
     *
     * @param then runs only if it is this call that confirms
     */
    Uni<LinkState> confirm(Confirmation link, BiFunction<EmailAddress, Alert, Uni<Void>> then) {
        return AFTER_CONFLICT.with(() -> look(link)
                .chain(state -> state instanceof Open open
                        ? activate(open)
                                .call(() ->
                                        pending.delete(open.pending().subscriberId(), link.alertId(), link.mailbox()))
                                .call(() -> then.apply(
                                        open.pending().address(), open.pending().applyTo(open.alert())))
                                .<LinkState>map(alert -> new Confirmed(
                                        alert.subscriberId(), open.pending().address(), true))
                        : state(state)));
    }

    private Uni<Boolean> wasConfirmed(String subscriberId, String alertId, Optional<Alert> alert) {
        return alert.isPresent()
                ? Uni.createFrom().item(alert.get().status() != AlertStatus.UNCONFIRMED)
                : consents.of(subscriberId, List.of())
                        .map(history -> history.stream()
                                .anyMatch(event -> event.alertId().equals(alertId)
                                        && event.kind() == ConsentEvent.Kind.CONFIRMED));
    }

    /** The site may have made a subscriber of the address since the request. The alert then joins that one, or its copy there. */
    private Uni<Alert> activate(Open open) {
        Alert alert = open.alert();
        EmailAddress address = open.pending().address();
        if (!AddressHolders.isOwnId(alert.subscriberId(), address)) {
            return activate(alert, alert.subscriberId(), open.pending());
        }
        return holders.of(address)
                .chain(ids -> ids.isEmpty() || ids.contains(alert.subscriberId())
                        ? activate(alert, alert.subscriberId(), open.pending())
                        : readers.all(ids)
                                .chain(own -> readers.twinOf(alert, own)
                                        .map(twin -> activate(twin, twin.subscriberId(), open.pending())
                                                .call(() -> readers.delete(
                                                        alert, open.pending().how())))
                                        .orElseGet(() -> activate(alert, ids.get(0), open.pending()))));
    }

    /** The address comes first: an alert can match as soon as it is active. */
    private Uni<Alert> activate(Alert alert, String owner, PendingAddresses.Pending asked) {
        Instant now = clock.instant();
        Consent consent = new Consent(
                now, "double opt-in: asked " + asked.how() + " at " + asked.askedAt() + ", confirmed by mail");
        Alert active = AlertChanges.revised(
                asked.applyTo(alert).withSubscriber(owner),
                alert.id(),
                AlertStatus.ACTIVE,
                consent,
                alert.status() == AlertStatus.UNCONFIRMED ? now : alert.createdAt());
        return subscribers
                .put(owner, asked.address())
                .chain(() -> asked.locale() == null
                        ? Uni.createFrom().voidItem()
                        : subscribers.putLocale(owner, asked.locale()))
                .chain(() -> consents.add(OptIns.event(active, asked)))
                .chain(() -> optIns.write(alert, active));
    }

    private static Uni<LinkState> state(LinkState state) {
        return Uni.createFrom().item(state);
    }
}
