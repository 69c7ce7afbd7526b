package dev.tipoff.notifier.signup;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Consent;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.delivery.alerts.AlertUpdates;
import dev.tipoff.delivery.links.Confirmation;
import dev.tipoff.delivery.render.LinkReason;
import dev.tipoff.notifier.alerts.AlertChanges;
import dev.tipoff.notifier.alerts.AlertChoices;
import dev.tipoff.notifier.alerts.SubscriberLimits;
import dev.tipoff.store.alerts.AlertChange;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.subscribers.PendingAddresses;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.function.Function;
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

    public record Confirmed(EmailAddress address) implements LinkState {}

    public record Expired() implements LinkState {}

    private static final RetryPolicy AFTER_CONFLICT = RetryPolicy.times(
                    3, new Backoff(Duration.ofMillis(20), Duration.ofSeconds(1)))
            .on(ConcurrentModificationException.class::isInstance);

    private final AlertStore store;
    private final AlertUpdates updates;
    private final Subscribers subscribers;
    private final PendingAddresses pending;
    private final Clock clock;
    private final SubscriberLimits limits;
    private final DefaultLanguage language;

    OptIns(
            AlertStore store,
            AlertUpdates updates,
            Subscribers subscribers,
            PendingAddresses pending,
            Clock clock,
            SubscriberLimits limits,
            DefaultLanguage language) {
        this.language = language;
        this.store = store;
        this.updates = updates;
        this.subscribers = subscribers;
        this.pending = pending;
        this.clock = clock;
        this.limits = limits;
    }

    /** It fails if another write comes between, and is safe to repeat. */
    public Uni<Asked> ask(String subscriberId, EmailAddress address, AlertChoices search) {
        Instant now = clock.instant();
        Alert wanted = AlertChanges.wanted(
                new AlertDraft(
                        null,
                        subscriberId,
                        null,
                        search.query().text(),
                        search.query().language(),
                        search.query().version(),
                        search.query().fields(),
                        search.name(),
                        search.schedule(),
                        AlertStatus.UNCONFIRMED,
                        Consent.AWAITED,
                        null,
                        search.query().publication(),
                        null,
                        false),
                search.query(),
                now);
        Function<Alert, Uni<Asked>> await =
                alert -> pending.put(alert, address, now).<Asked>replaceWith(new ToConfirm(alert));
        return store.ofSubscriber(subscriberId).chain(own -> {
            Alert duplicate = own.stream()
                    .filter(each -> each.isRepeatedBy(wanted, language))
                    .min(Comparator.comparing(Alert::status))
                    .orElse(null);
            if (duplicate == null) {
                SubscriberLimits.Usage before = limits.usage(own);
                return limits.refusal(before, before.plus(limits.usage(List.of(wanted))))
                                .isPresent()
                        ? Uni.createFrom().<Asked>item(new NotAdded(LinkReason.FULL))
                        : add(wanted).chain(await::apply);
            }
            if (duplicate.isActive()) {
                return Uni.createFrom().<Asked>item(new NotAdded(LinkReason.DUPLICATE));
            }
            return duplicate.awaitsConfirmation()
                    ? write(duplicate, renamed(wanted, duplicate.id())).chain(await::apply)
                    : await.apply(duplicate);
        });
    }

    public Uni<LinkState> look(Confirmation link) {
        return Uni.combine()
                .all()
                .unis(
                        store.get(link.alertId()),
                        subscribers.address(link.subscriberId()),
                        pending.find(
                                link.subscriberId(),
                                each -> each.alertId().equals(link.alertId())
                                        && link.mailbox().is(each.address())))
                .with((found, address, asked) -> {
                    Alert alert = found.filter(each -> each.subscriberId().equals(link.subscriberId()))
                            .orElse(null);
                    if (alert == null || (address.isPresent() && !link.mailbox().is(address.get()))) {
                        return new Expired();
                    }
                    if (asked.isPresent()) {
                        return new Open(alert, asked.get());
                    }
                    return address.isPresent() && alert.isActive() ? new Confirmed(address.get()) : new Expired();
                });
    }

    /**
     * Ends as {@link Confirmed} or {@link Expired}. A link works once, so it never undoes a later unsubscription.
     *
     * @param then runs only if it is this call that confirms
     */
    public Uni<LinkState> confirm(Confirmation link, Function<EmailAddress, Uni<Void>> then) {
        return AFTER_CONFLICT.with(() -> look(link)
                .chain(state -> state instanceof Open open
                        ? activate(open)
                                .chain(() -> pending.delete(link.subscriberId(), link.alertId(), link.mailbox()))
                                .chain(() -> then.apply(open.pending().address()))
                                .<LinkState>replaceWith(
                                        new Confirmed(open.pending().address()))
                        : Uni.createFrom().item(state)));
    }

    /** The address comes first: an alert can match as soon as it is active. */
    private Uni<Alert> activate(Open open) {
        Alert alert = open.alert();
        Instant now = clock.instant();
        Consent consent = new Consent(
                now,
                "double opt-in: asked on the subscribe page at "
                        + open.pending().askedAt() + ", confirmed by mail");
        Instant since = alert.status() == AlertStatus.UNCONFIRMED ? now : alert.createdAt();
        return subscribers
                .put(alert.subscriberId(), open.pending().address())
                .chain(() -> write(alert, AlertChanges.revised(alert, alert.id(), AlertStatus.ACTIVE, consent, since)));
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
        return updates.write(List.of(new AlertChange(before, alert))).map(results -> {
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
