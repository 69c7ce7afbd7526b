package dev.tipoff.notifier.signup;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Consent;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.delivery.alerts.AlertUpdates;
import dev.tipoff.delivery.links.Confirmation;
import dev.tipoff.delivery.render.LinkReason;
import dev.tipoff.notifier.alerts.AlertChanges;
import dev.tipoff.notifier.alerts.AlertChoices;
import dev.tipoff.notifier.alerts.ReadersAlerts;
import dev.tipoff.notifier.alerts.SubscriberLimits;
import dev.tipoff.store.alerts.AlertChange;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.consent.ConsentEvent;
import dev.tipoff.store.consent.ConsentHistory;
import dev.tipoff.store.subscribers.PendingAddresses;
import dev.tipoff.store.subscribers.Subscriber;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The two steps of double opt-in. Asking changes nothing that a subscriber has. Only confirming does. */
@Singleton
public class OptIns {

    /** What came of asking for an alert. */
    public sealed interface Asked {}

    public record ToConfirm(Alert alert) implements Asked {}

    public record NotAdded(LinkReason reason) implements Asked {}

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

    /** How often the subscriber with an address's own id may have moved to another address. */
    private static final int OWN_IDS = 16;

    private final AlertStore store;
    private final AlertUpdates updates;
    private final ReadersAlerts readers;
    private final Subscribers subscribers;
    private final PendingAddresses pending;
    private final ConsentHistory consents;
    private final Clock clock;
    private final SubscriberLimits limits;
    private final DefaultLanguage language;

    OptIns(
            AlertStore store,
            AlertUpdates updates,
            ReadersAlerts readers,
            Subscribers subscribers,
            PendingAddresses pending,
            ConsentHistory consents,
            Clock clock,
            SubscriberLimits limits,
            DefaultLanguage language) {
        this.store = store;
        this.updates = updates;
        this.readers = readers;
        this.subscribers = subscribers;
        this.pending = pending;
        this.consents = consents;
        this.clock = clock;
        this.limits = limits;
        this.language = language;
    }

    /** The subscribers who have an address. Those with an id of the site's come first, since the site knows the reader by it. */
    Uni<List<String>> holders(EmailAddress address) {
        return subscribers
                .withAddress(address)
                .map(ids -> ids.stream()
                        .sorted(Comparator.comparing(id -> isOwnId(id, address)))
                        .toList());
    }

    /** The subscriber with an address's default id may have moved to another, and the old one must not lead to them. */
    Uni<String> freeId(EmailAddress address) {
        return freeId(address, address.defaultSubscriberId());
    }

    /**
     * It fails if another write comes between, and is safe to repeat.
     *
     * @param subscriberIds all that the reader has
     */
    public Uni<Asked> ask(List<String> subscriberIds, Subscriber reader, AlertChoices choices) {
        Instant now = clock.instant();
        Alert wanted = choices.unconfirmed(reader.id(), now);
        Function<Alert, Uni<Asked>> await = alert -> {
            PendingAddresses.Pending asked = new PendingAddresses.Pending(
                    alert.subscriberId(),
                    alert.id(),
                    reader.address(),
                    now,
                    choices.name(),
                    choices.schedule(),
                    reader.locale(),
                    PendingAddresses.ON_SUBSCRIBE_PAGE);
            return await(alert, asked).replaceWith(new ToConfirm(asked.applyTo(alert)));
        };
        return readers.all(subscriberIds).chain(own -> {
            Alert twin = readers.twinOf(wanted, own).orElse(null);
            if (twin == null) {
                SubscriberLimits.Usage before = limits.usage(own);
                return limits.refusal(before, before.plus(limits.usage(List.of(wanted))))
                                .isPresent()
                        ? Uni.createFrom().<Asked>item(new NotAdded(LinkReason.FULL))
                        : add(wanted).chain(await::apply);
            }
            if (twin.isActive()) {
                return Uni.createFrom().<Asked>item(new NotAdded(LinkReason.DUPLICATE));
            }
            return twin.awaitsConfirmation()
                    ? write(twin, renamed(wanted, twin.id()).withSubscriber(twin.subscriberId()))
                            .chain(await::apply)
                    : await.apply(twin);
        });
    }

    /** Notes a request. An alert that expires unless it is confirmed does so with its latest request. */
    Uni<Void> await(Alert alert, PendingAddresses.Pending asked) {
        boolean older =
                alert.awaitsConfirmation() && alert.createdAt().plusSeconds(1).isBefore(asked.askedAt());
        return (older
                        ? write(
                                alert,
                                AlertChanges.revised(
                                        alert, alert.id(), alert.status(), alert.consent(), asked.askedAt()))
                        : Uni.createFrom().item(alert))
                .chain(() -> consents.addFor(pending.lifetime(), event(alert, asked)))
                .chain(() -> pending.put(asked));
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
        if (!isOwnId(alert.subscriberId(), address)) {
            return activate(alert, alert.subscriberId(), open.pending());
        }
        return holders(address)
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
                .chain(() -> consents.add(event(active, asked)))
                .chain(() -> write(alert, active));
    }

    private Uni<String> freeId(EmailAddress address, String candidate) {
        return subscribers
                .address(candidate)
                .chain(present -> present.isEmpty() || present.get().hash().equals(address.hash())
                        ? Uni.createFrom().item(candidate)
                        : freeId(address, Sha256.key(candidate)));
    }

    /** Whether the id was made from the address, and not given by the site. */
    private static boolean isOwnId(String subscriberId, EmailAddress address) {
        return Stream.iterate(address.defaultSubscriberId(), id -> Sha256.key(id))
                .limit(OWN_IDS)
                .anyMatch(subscriberId::equals);
    }

    private static ConsentEvent event(Alert alert, PendingAddresses.Pending asked) {
        return ConsentEvent.of(ConsentEvent.Kind.ASKED, alert, asked.askedAt(), asked.how());
    }

    private static Uni<LinkState> state(LinkState state) {
        return Uni.createFrom().item(state);
    }

    private Uni<Alert> add(Alert wanted) {
        return store.get(wanted.id()).chain(sameId -> {
            if (sameId.filter(other -> other.isRepeatedBy(wanted, language)).isPresent()) {
                throw conflict();
            }
            return write(null, sameId.isEmpty() ? wanted : renamed(wanted, AlertChanges.randomId()));
        });
    }

    private Uni<Alert> write(@Nullable Alert before, Alert alert) {
        return updates.write(List.of(new AlertChange(before, alert)), PendingAddresses.ON_SUBSCRIBE_PAGE)
                .map(results -> {
                    if (!results.get(0).orThrow()) {
                        throw conflict();
                    }
                    return alert;
                });
    }

    private static RuntimeException conflict() {
        return new ConcurrentModificationException("Another request wrote the same alert first");
    }

    private static Alert renamed(Alert alert, String id) {
        return AlertChanges.revised(alert, id, alert.status(), alert.consent(), alert.createdAt());
    }
}
