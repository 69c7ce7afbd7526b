package dev.tipoff.notifier.signup;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.delivery.alerts.AlertUpdates;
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
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The first step of double opt-in. Asking changes nothing that a subscriber has: that is for {@link Confirmations}. */
@Singleton
public class OptIns {

    /** What came of asking for an alert. */
    public sealed interface Asked {}

    public record ToConfirm(Alert alert) implements Asked {}

    public record NotAdded(LinkReason reason) implements Asked {}

    private final AlertStore store;
    private final AlertUpdates updates;
    private final ReadersAlerts readers;

    private final PendingAddresses pending;
    private final ConsentHistory consents;
    private final Clock clock;
    private final SubscriberLimits limits;
    private final DefaultLanguage language;

    OptIns(
            AlertStore store,
            AlertUpdates updates,
            ReadersAlerts readers,
            PendingAddresses pending,
            ConsentHistory consents,
            Clock clock,
            SubscriberLimits limits,
            DefaultLanguage language) {
        this.store = store;
        this.updates = updates;
        this.readers = readers;

        this.pending = pending;
        this.consents = consents;
        this.clock = clock;
        this.limits = limits;
        this.language = language;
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
                    choices.options(),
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

    static ConsentEvent event(Alert alert, PendingAddresses.Pending asked) {
        return ConsentEvent.of(ConsentEvent.Kind.ASKED, alert, asked.askedAt(), asked.how());
    }

    private Uni<Alert> add(Alert wanted) {
        return store.get(wanted.id()).chain(sameId -> {
            if (sameId.filter(other -> other.isRepeatedBy(wanted, language)).isPresent()) {
                throw conflict();
            }
            return write(null, sameId.isEmpty() ? wanted : renamed(wanted, AlertChanges.randomId()));
        });
    }

    Uni<Alert> write(@Nullable Alert before, Alert alert) {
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
