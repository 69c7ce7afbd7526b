package dev.tipoff.delivery.alerts;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.search.alerts.AlertIndexWriter;
import dev.tipoff.search.client.WriteResult;
import dev.tipoff.store.alerts.AlertChange;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.consent.ConsentHistory;
import dev.tipoff.store.subscribers.LastAlerts;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes alerts: in Cassandra, and then in the index. What only stops mail needs Cassandra alone. */
@Singleton
public class AlertUpdates {

    /** An alert that has stopped is left to {@link AlertIndexRepair} after this long. No mail is sent for it meanwhile. */
    private static final Duration TIME_FOR_INDEX = Duration.ofSeconds(2);

    private final AlertStore store;
    private final AlertIndexWriter index;
    private final ConsentHistory consents;
    private final LastAlerts lastAlerts;
    private final Clock clock;

    AlertUpdates(
            AlertStore store, AlertIndexWriter index, ConsentHistory consents, LastAlerts lastAlerts, Clock clock) {
        this.clock = clock;
        this.lastAlerts = lastAlerts;
        this.consents = consents;
        this.store = store;
        this.index = index;
    }

    /**
     * An active alert matches as written by the time of the answer. One whose query the index refuses is put back as it
     * was. A change that changes nothing is of use too: it completes one whose answer was an outage.
     *
     * @param how for the consent history, such as "on the manage page"
     */
    public Uni<List<WriteResult>> write(List<AlertChange> changes, String how) {
        return consents.record(changes, how)
                .chain(() -> noteEnded(changes))
                .chain(() -> store.write(changes))
                .chain(made -> {
                    List<AlertChange> stored = IntStream.range(0, changes.size())
                            .filter(made::get)
                            .mapToObj(changes::get)
                            .toList();
                    return toIndex(stored)
                            .call(refused -> undo(stored.stream()
                                    .filter(change -> refused.containsKey(change.id()))
                                    .toList()))
                            .map(refused -> IntStream.range(0, changes.size())
                                    .mapToObj(i -> result(
                                            made.get(i),
                                            refused.get(changes.get(i).id())))
                                    .toList());
                });
    }

    /** Gives the subscriber's alerts that pass the test, as they were. One that was never confirmed is deleted. */
    public Uni<List<Alert>> unsubscribe(String subscriberId, Predicate<Alert> covered, String how) {
        return untilMade(
                () -> store.ofSubscriber(subscriberId)
                        .map(own -> own.stream().filter(covered).toList()),
                alert -> new AlertChange(
                        alert, alert.awaitsConfirmation() ? null : alert.withStatus(AlertStatus.UNSUBSCRIBED)),
                how);
    }

    /** Deletes those of the alerts that pass the test. */
    public Uni<Void> delete(Collection<String> ids, Predicate<Alert> test, String how) {
        return untilMade(
                        () -> store.get(ids)
                                .map(found -> found.stream().filter(test).toList()),
                        AlertChange::delete,
                        how)
                .replaceWithVoid();
    }

    /** A write is lost only to one that was made, so the tries come to an end. */
    private Uni<List<Alert>> untilMade(
            Supplier<Uni<List<Alert>>> read, Function<Alert, AlertChange> change, String how) {
        return read.get()
                .chain(alerts -> write(alerts.stream().map(change).toList(), how)
                        .chain(results -> results.stream().allMatch(WriteResult::orThrow)
                                ? Uni.createFrom().item(alerts)
                                : untilMade(read, change, how)));
    }

    private Uni<Void> noteEnded(List<AlertChange> changes) {
        Set<String> readers = changes.stream()
                .filter(change -> !change.keepsSubscriber()
                        || !requireNonNull(change.after()).isWanted())
                .flatMap(change -> Stream.ofNullable(change.before()))
                .filter(Alert::isWanted)
                .map(Alert::subscriberId)
                .collect(Collectors.toSet());
        return Each.run(readers, 64, id -> lastAlerts.put(id, clock.instant()));
    }

    private Uni<Map<String, BadInput>> toIndex(List<AlertChange> stored) {
        Uni<Map<String, BadInput>> update =
                index.update(stored.stream().map(AlertChange::id).toList(), store);
        Map<String, BadInput> none = Map.of();
        return stored.stream().anyMatch(AlertUpdates::needsIndex)
                ? update
                : update.replaceWith(none)
                        .onFailure(Outage.class)
                        .recoverWithItem(none)
                        .ifNoItem()
                        .after(TIME_FOR_INDEX)
                        .recoverWithItem(none);
    }

    private Uni<Void> undo(List<AlertChange> refused) {
        return store.write(refused.stream().map(AlertChange::reversed).toList())
                .chain(() -> index.repair(refused.stream().map(AlertChange::id).toList(), store));
    }

    /** The index matches an active alert, and lists a new one. */
    private static boolean needsIndex(AlertChange change) {
        return change.after() != null && (change.after().isActive() || change.before() == null);
    }

    private static WriteResult result(boolean made, @Nullable BadInput refusal) {
        return !made
                ? new WriteResult.Conflict()
                : refusal == null ? new WriteResult.Done() : new WriteResult.Failed(refusal);
    }
}
