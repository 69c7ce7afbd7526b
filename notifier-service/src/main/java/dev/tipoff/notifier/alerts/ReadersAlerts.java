package dev.tipoff.notifier.alerts;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Consent;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.delivery.alerts.AlertUpdates;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.store.alerts.AlertStore;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What readers may do to their own alerts. Another's alert is treated as one that does not exist. */
@Singleton
public class ReadersAlerts {

    public static final String ON_MANAGE_PAGE = "on the manage page";

    private static final Duration TIME_TO_STOP = Duration.ofSeconds(20);

    private final AlertStore store;
    private final AlertUpdates updates;
    private final AlertWriter writer;
    private final DefaultLanguage language;
    private final Clock clock;

    ReadersAlerts(AlertStore store, AlertUpdates updates, AlertWriter writer, DefaultLanguage language, Clock clock) {
        this.store = store;
        this.updates = updates;
        this.writer = writer;
        this.language = language;
        this.clock = clock;
    }

    /** Those of the subscribers who are one reader, oldest first. */
    public Uni<List<Alert>> all(List<String> subscriberIds) {
        return Each.map(subscriberIds, 8, store::ofSubscriber)
                .map(own -> own.stream()
                        .flatMap(List::stream)
                        .sorted(Comparator.comparing(Alert::createdAt).thenComparing(Alert::id))
                        .toList());
    }

    public Uni<Optional<Alert>> find(List<String> subscriberIds, String alertId) {
        return store.get(alertId).map(found -> found.filter(alert -> subscriberIds.contains(alert.subscriberId())));
    }

    /** For a reader who has shown that the address is theirs. An alert that they have already is started, under the new name. */
    public Uni<Void> create(List<String> subscriberIds, String owner, AlertChoices choices) {
        Alert wanted = choices.unconfirmed(owner, clock.instant());
        Consent consent = new Consent(clock.instant(), "created " + ON_MANAGE_PAGE);
        return all(subscriberIds)
                .chain(own -> twinOf(wanted, own)
                        .map(twin -> change(
                                twin,
                                present -> AlertDraft.of(
                                        present.changed(wanted.name(), wanted.schedule(), wanted.options()),
                                        AlertStatus.ACTIVE,
                                        present.isWanted() ? null : consent),
                                ON_MANAGE_PAGE))
                        .orElseGet(() -> writer.save(
                                        AlertDraft.of(wanted, AlertStatus.ACTIVE, consent)
                                                .withId(null),
                                        ON_MANAGE_PAGE)
                                .map(SaveResult.Kept::alert)))
                .replaceWithVoid();
    }

    /**
     * Its status, consent and webhook stay as they are. Where it becomes a copy of another, one of the two is left: the other,
     * if that is active, since it has the matches that wait for a digest.
     *
     * @return whether that was so
     */
    public Uni<Boolean> edit(List<String> subscriberIds, Alert alert, AlertChoices choices, String how) {
        Alert edited = choices.applyTo(alert);
        return all(subscriberIds).chain(own -> {
            List<Alert> others =
                    own.stream().filter(each -> !each.id().equals(alert.id())).toList();
            Optional<Alert> twin = twinOf(edited, others);
            if (twin.filter(Alert::isActive).isPresent()) {
                return change(
                                twin.get(),
                                present -> AlertDraft.of(present.changed(edited.name(), null, null), null, null),
                                how)
                        .chain(() -> delete(alert, how))
                        .replaceWith(true);
            }
            return change(alert, present -> AlertDraft.of(choices.applyTo(present), null, null), how)
                    .chain(() -> Each.run(twin.stream().toList(), 1, copy -> delete(copy, how)))
                    .replaceWith(twin.isPresent());
        });
    }

    /** Gives it as it is afterwards, which is as it was unless it was active. */
    public Uni<Alert> pause(Alert alert) {
        return change(
                alert,
                present -> AlertDraft.of(present, present.isActive() ? AlertStatus.PAUSED : null, null),
                ON_MANAGE_PAGE);
    }

    /** An unconfirmed alert stays so. Coming back after an unsubscription is a new consent. */
    public Uni<Alert> resume(Alert alert) {
        return change(
                alert,
                present -> AlertDraft.of(
                        present,
                        present.status() == AlertStatus.UNCONFIRMED ? null : AlertStatus.ACTIVE,
                        present.status() == AlertStatus.UNSUBSCRIBED
                                ? new Consent(clock.instant(), "resumed " + ON_MANAGE_PAGE)
                                : null),
                ON_MANAGE_PAGE);
    }

    public Uni<Void> delete(Alert alert, String how) {
        return updates.delete(
                List.of(alert.id()), present -> present.subscriberId().equals(alert.subscriberId()), how);
    }

    /** One that was never confirmed is deleted. */
    public Uni<Void> unsubscribe(List<Alert> alerts, String how) {
        Set<String> ids = alerts.stream().map(Alert::id).collect(Collectors.toSet());
        return Each.run(
                        alerts.stream().map(Alert::subscriberId).distinct().toList(),
                        8,
                        subscriberId -> RetryPolicy.STANDARD
                                .with(() -> updates.unsubscribe(subscriberId, alert -> ids.contains(alert.id()), how))
                                .replaceWithVoid())
                .ifNoItem()
                .after(TIME_TO_STOP)
                .failWith(() -> Outage.of("Cassandra", "the alerts could not be stopped in time"));
    }

    /** An active one, if there is such. */
    public Optional<Alert> twinOf(Alert alert, List<Alert> among) {
        return among.stream().filter(each -> each.isTwinOf(alert, language)).min(Comparator.comparing(Alert::status));
    }

    private Uni<Alert> change(Alert seen, Function<Alert, AlertDraft> edit, String how) {
        return writer.change(
                        seen.id(),
                        present -> {
                            if (!present.subscriberId().equals(seen.subscriberId())) {
                                throw ProblemException.notFound("The alert has passed to another subscriber.");
                            }
                            return edit.apply(present);
                        },
                        how)
                .map(SaveResult.Kept::alert);
    }
}
