package dev.tipoff.store.consent;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.store.alerts.AlertChange;
import dev.tipoff.store.cassandra.Cassandra;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Is only ever added to. It outlives the alerts that it is about, and goes with its subscriber's erasure. */
@Singleton
public class ConsentHistory {
    private static final int AT_ONCE = 64;
    private static final String ADD = "consents.put";
    private final Cassandra cassandra;
    private final Clock clock;

    ConsentHistory(Cassandra cassandra, Clock clock) {
        this.cassandra = cassandra;
        this.clock = clock;
    }

    /**
     * Comes before the writes, so that none is made and not recorded. A consent that is about to be replaced is put in
     * under the oldest of write times, which adds it only if it is from before there was a history.
     *
     * @param how such as "on the manage page"
     */
    public Uni<Void> record(List<AlertChange> changes, String how) {
        Instant now = clock.instant();
        Stream<Cassandra.Call> replaced = changes.stream()
                .filter(change -> !change.keepsConsent())
                .flatMap(change -> Optional.ofNullable(change.before()).flatMap(ConsentEvent::carriedBy).stream())
                .map(event -> call("consents.put-earlier", event, Duration.ZERO));
        Stream<Cassandra.Call> made = changes.stream()
                .flatMap(change -> ConsentEvent.of(change, now, how).stream())
                .map(event -> call(ADD, event, Duration.ZERO));
        return Each.run(Stream.concat(replaced, made).toList(), AT_ONCE, cassandra::write);
    }

    public Uni<Void> add(ConsentEvent event) {
        return addFor(Duration.ZERO, event);
    }

    /** For a request, of which nothing is to stay unless it is confirmed. */
    public Uni<Void> addFor(Duration lifetime, ConsentEvent event) {
        return cassandra.write(call(ADD, event, lifetime));
    }

    /**
     * Oldest first.
     *
     * @param alerts the subscriber's
     */
    public Uni<List<ConsentEvent>> of(String subscriberId, List<Alert> alerts) {
        return cassandra
                .all(Cassandra.Call.of("consents.get", subscriberId), row -> read(subscriberId, row))
                .map(stored -> {
                    Map<String, ConsentEvent> byId = new HashMap<>();
                    Stream.concat(
                                    stored.stream(),
                                    alerts.stream().flatMap(alert -> ConsentEvent.carriedBy(alert).stream()))
                            .forEach(event -> byId.putIfAbsent(event.id(), event));
                    return withoutRetries(byId.values().stream()
                            .sorted(Comparator.comparing(ConsentEvent::at).thenComparing(ConsentEvent::kind))
                            .toList());
                });
    }

    /** A write that lost to another, or met an outage, was recorded once for each try. */
    private static List<ConsentEvent> withoutRetries(List<ConsentEvent> inOrder) {
        Map<String, ConsentEvent.Kind> latest = new HashMap<>();
        List<ConsentEvent> events = new ArrayList<>();
        for (ConsentEvent event : inOrder) {
            boolean ends = event.kind() == ConsentEvent.Kind.UNSUBSCRIBED || event.kind() == ConsentEvent.Kind.DELETED;
            if (latest.put(event.alertId(), event.kind()) != event.kind() || !ends) {
                events.add(event);
            }
        }
        return events;
    }

    private static Cassandra.Call call(String statement, ConsentEvent event, Duration lifetime) {
        return Cassandra.Call.of(
                statement,
                event.subscriberId(),
                event.id(),
                event.at(),
                event.kind().name(),
                event.how(),
                event.alertId(),
                event.publication().name(),
                event.query(),
                Math.toIntExact(lifetime.toSeconds()));
    }

    private static ConsentEvent read(String subscriberId, Row row) {
        return new ConsentEvent(
                subscriberId,
                requireNonNull(row.getString("id")),
                requireNonNull(row.getInstant("at")),
                ConsentEvent.Kind.valueOf(requireNonNull(row.getString("event"))),
                requireNonNull(row.getString("how")),
                requireNonNull(row.getString("alert_id")),
                Publication.ofStored(row.getString("publication")),
                requireNonNull(row.getString("query")));
    }
}
