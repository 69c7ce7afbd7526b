package dev.tipoff.notifier.signup;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Consent;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.install.InstallSettings;
import dev.tipoff.delivery.links.Confirmation;
import dev.tipoff.delivery.render.LinkReason;
import dev.tipoff.notifier.alerts.AlertChanges;
import dev.tipoff.notifier.alerts.AlertChoices;
import dev.tipoff.search.alerts.AlertIndex;
import dev.tipoff.search.client.Stored;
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

    public record Open(Stored<Alert> alert, PendingAddresses.Pending pending) implements LinkState {}

    public record Confirmed(EmailAddress address) implements LinkState {}

    public record Expired() implements LinkState {}

    private static final RetryPolicy AFTER_CONFLICT = RetryPolicy.times(
                    3, new Backoff(Duration.ofMillis(20), Duration.ofSeconds(1)))
            .on(ConcurrentModificationException.class::isInstance);

    private final AlertIndex index;
    private final Subscribers subscribers;
    private final PendingAddresses pending;
    private final Clock clock;
    private final int limit;

    OptIns(AlertIndex index, Subscribers subscribers, PendingAddresses pending, Clock clock, InstallSettings settings) {
        this.index = index;
        this.subscribers = subscribers;
        this.pending = pending;
        this.clock = clock;
        this.limit = settings.limits().alertsPerSubscriber();
    }

    /** It fails if another write comes between, and is safe to repeat. */
    public Uni<Asked> ask(String subscriberId, EmailAddress address, AlertChoices search) {
        Instant now = clock.instant();
        Alert wanted = AlertChanges.wanted(
                new AlertDraft(
                        null,
                        subscriberId,
                        null,
                        search.query(),
                        search.name(),
                        search.schedule(),
                        AlertStatus.UNCONFIRMED,
                        Consent.AWAITED,
                        null),
                now);
        Function<Alert, Uni<Asked>> await =
                alert -> pending.put(alert, address, now).<Asked>replaceWith(new ToConfirm(alert));
        return index.withFingerprints(List.of(wanted.fingerprint())).chain(duplicates -> {
            Stored<Alert> duplicate = duplicates.stream()
                    .min(Comparator.comparing(each -> each.value().status()))
                    .orElse(null);
            if (duplicate == null) {
                return add(wanted, await);
            }
            if (duplicate.value().isActive()) {
                return Uni.createFrom().<Asked>item(new NotAdded(LinkReason.DUPLICATE));
            }
            return duplicate.value().awaitsConfirmation()
                    ? write(renamed(wanted, duplicate.value().id()), duplicate.revision())
                            .chain(await::apply)
                    : await.apply(duplicate.value());
        });
    }

    public Uni<LinkState> look(Confirmation link) {
        return Uni.combine()
                .all()
                .unis(
                        index.get(link.alertId()),
                        subscribers.address(link.subscriberId()),
                        pending.find(
                                link.subscriberId(),
                                each -> each.alertId().equals(link.alertId())
                                        && link.mailbox().is(each.address())))
                .with((found, address, asked) -> {
                    Stored<Alert> alert = found.filter(
                                    each -> each.value().subscriberId().equals(link.subscriberId()))
                            .orElse(null);
                    if (alert == null || (address.isPresent() && !link.mailbox().is(address.get()))) {
                        return new Expired();
                    }
                    if (asked.isPresent()) {
                        return new Open(alert, asked.get());
                    }
                    return address.isPresent() && alert.value().isActive()
                            ? new Confirmed(address.get())
                            : new Expired();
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
        Alert alert = open.alert().value();
        Instant now = clock.instant();
        Consent consent = new Consent(
                now,
                "double opt-in: asked on the subscribe page at "
                        + open.pending().askedAt() + ", confirmed by mail");
        Instant since = alert.status() == AlertStatus.UNCONFIRMED ? now : alert.createdAt();
        return subscribers
                .put(alert.subscriberId(), open.pending().address())
                .chain(() -> write(
                        AlertChanges.revised(alert, alert.id(), AlertStatus.ACTIVE, consent, since),
                        open.alert().revision()));
    }

    private Uni<Asked> add(Alert wanted, Function<Alert, Uni<Asked>> await) {
        return Uni.combine()
                .all()
                .unis(index.count(List.of(wanted.subscriberId())), index.get(wanted.id()))
                .withUni((counts, sameId) -> {
                    if (counts.getOrDefault(wanted.subscriberId(), 0) >= limit) {
                        return Uni.createFrom().<Asked>item(new NotAdded(LinkReason.FULL));
                    }
                    if (sameId.filter(other -> other.value().fingerprint().equals(wanted.fingerprint()))
                            .isPresent()) {
                        throw conflict();
                    }
                    return write(sameId.isEmpty() ? wanted : renamed(wanted, AlertChanges.randomId()), null)
                            .chain(await::apply);
                });
    }

    private Uni<Alert> write(Alert alert, Stored.@Nullable Revision replaces) {
        return index.write(List.of(new AlertIndex.Change(alert, replaces))).map(results -> {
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
