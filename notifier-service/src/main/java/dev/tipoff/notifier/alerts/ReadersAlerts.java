package dev.tipoff.notifier.alerts;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Consent;
import dev.tipoff.delivery.alerts.AlertUpdates;
import dev.tipoff.delivery.check.SubscriberAlerts;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.store.alerts.AlertStore;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What readers may do to their own alerts. Another's alert is treated as one that does not exist. */
@Singleton
public class ReadersAlerts {

    private final AlertStore store;
    private final AlertUpdates updates;
    private final AlertWriter writer;
    private final Clock clock;

    ReadersAlerts(AlertStore store, AlertUpdates updates, AlertWriter writer, Clock clock) {
        this.store = store;
        this.updates = updates;
        this.writer = writer;
        this.clock = clock;
    }

    /** Oldest first. */
    public Uni<List<Alert>> all(String subscriberId) {
        return store.ofSubscriber(subscriberId)
                .map(own -> own.stream()
                        .sorted(Comparator.comparing(Alert::createdAt).thenComparing(Alert::id))
                        .toList());
    }

    public Uni<Optional<Alert>> find(String subscriberId, String alertId) {
        return SubscriberAlerts.load(store, subscriberId, List.of(alertId))
                .map(own -> Optional.ofNullable(own.byId().get(alertId)));
    }

    /** Its status, consent and webhook stay as they are. */
    public Uni<Void> edit(Alert alert, AlertChoices search) {
        return change(alert, present -> draft(present, search, present.status(), null));
    }

    public Uni<Void> pause(Alert alert) {
        return change(
                alert,
                present -> draft(
                        present, searchOf(present), present.isActive() ? AlertStatus.PAUSED : present.status(), null));
    }

    /** An unconfirmed alert stays so. Coming back after an unsubscription is a new consent. */
    public Uni<Void> resume(Alert alert) {
        return change(
                alert,
                present -> draft(
                        present,
                        searchOf(present),
                        present.status() == AlertStatus.UNCONFIRMED ? present.status() : AlertStatus.ACTIVE,
                        present.status() == AlertStatus.UNSUBSCRIBED
                                ? new Consent(clock.instant(), "resumed on the manage page")
                                : null));
    }

    public Uni<Void> delete(Alert alert) {
        return updates.delete(
                List.of(alert.id()), present -> present.subscriberId().equals(alert.subscriberId()));
    }

    private Uni<Void> change(Alert seen, Function<Alert, AlertDraft> edit) {
        return writer.change(seen.id(), present -> {
                    if (!present.subscriberId().equals(seen.subscriberId())) {
                        throw ProblemException.notFound("The alert has passed to another subscriber.");
                    }
                    return edit.apply(present);
                })
                .replaceWithVoid();
    }

    private static AlertChoices searchOf(Alert alert) {
        return new AlertChoices(alert.search(), alert.name(), alert.schedule());
    }

    private static AlertDraft draft(Alert alert, AlertChoices search, AlertStatus status, @Nullable Consent consent) {
        return new AlertDraft(
                alert.id(),
                alert.subscriberId(),
                null,
                search.query().text(),
                search.query().language(),
                search.query().version(),
                search.query().fields(),
                search.name(),
                search.schedule(),
                status,
                consent,
                alert.webhookUrl(),
                alert.publication(),
                null,
                false);
    }
}
