package dev.tipoff.store.seen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.flow.Each;
import dev.tipoff.store.cassandra.BatchedLookup;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import dev.tipoff.store.ledger.LedgerSettings;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the raw events and the aggregated rows, safely against other writers and with no conditional write.
 *
 * <p>A writer stores its raw events, notes the time, reads all the raw events that the row may lack, and writes the row
 * under that time. Of two writers the later wins, and it has seen the other's events.
 */
@Singleton
public class SeenSets {

    /** What the badge needs of a row. */
    public record Unread(Set<String> articleIds, boolean somethingWaits) {}

    /** @param written the row's write time, in microseconds */
    private record Version(SeenSet set, long written) {}

    /** Longer than a request to Cassandra may take. */
    private static final long IN_FLIGHT_MICROS = TimeUnit.SECONDS.toMicros(15);

    private static final int EVENTS_A_WRITE = 20;

    private final Cassandra cassandra;
    private final Clock clock;
    private final Duration retention;
    private final int maxArticles;
    private final int erasureTtl;
    private final BatchedLookup wholeRows;
    private final BatchedLookup badgeRows;
    private final BatchedLookup erasureRows;

    SeenSets(Cassandra cassandra, Clock clock, SeenSettings settings, LedgerSettings ledger) {
        this.cassandra = cassandra;
        this.clock = clock;
        this.retention = settings.retention();
        this.maxArticles = settings.maxArticles();
        this.erasureTtl = Math.toIntExact(
                Collections.max(List.of(retention, ledger.retention())).toSeconds());
        this.wholeRows = new BatchedLookup(cassandra, "seen-sets.get");
        this.badgeRows = new BatchedLookup(cassandra, "seen-sets.get-unread");
        this.erasureRows = new BatchedLookup(cassandra, "seen-sets.get-erased");
    }

    public Uni<SeenSet> of(String subscriberId) {
        return version(subscriberId).map(Version::set);
    }

    public Uni<Unread> unread(String subscriberId) {
        return badgeRows
                .row(key(subscriberId))
                .map(found -> found.map(row -> {
                            SeenSet part = new SeenSet(
                                            Map.of(),
                                            times(row, "unread"),
                                            times(row, "waiting"),
                                            Instant.EPOCH,
                                            time(row, "erased"))
                                    .asOf(clock.instant(), retention);
                            return new Unread(
                                    part.notified().keySet(), !part.waiting().isEmpty());
                        })
                        .orElse(new Unread(Set.of(), false)));
    }

    public Uni<Optional<Instant>> erasure(String subscriberId) {
        return erasureRows.row(key(subscriberId)).map(found -> found.map(row -> row.getInstant("erased")));
    }

    /** An event that adds nothing, being a replay, expired or from before an erasure, is not stored. */
    public Uni<Void> add(String subscriberId, List<SeenEvent> events) {
        // An erasure that the row does not show yet deletes under a later time than this, and so covers these events.
        long received = micros();
        return version(subscriberId).chain(base -> {
            if (current(base.set().with(events)).equals(base.set())) {
                return Uni.createFrom().voidItem();
            }
            List<SeenEvent> live = events.stream()
                    .filter(event -> !base.set().hasErased(event.at()))
                    .toList();
            return storeRaw(subscriberId, live, received).chain(() -> aggregate(subscriberId, base, events));
        });
    }

    /** From now on, whatever is older than this moment counts as erased. */
    public Uni<Void> markErased(String subscriberId) {
        return cassandra.write(Call.of("seen-sets.mark-erased", erasureTtl, clock.instant(), key(subscriberId)));
    }

    /** Removes what {@link #markErased} has hidden. The row is dated ahead, so that no write in flight restores it. */
    public Uni<Void> purge(String subscriberId) {
        return cassandra
                .write(Call.of("seen-events.erase", subscriberId))
                .chain(() -> version(subscriberId))
                .chain(left ->
                        put(subscriberId, left.set(), Math.max(micros() + IN_FLIGHT_MICROS, left.written() + 1)));
    }

    private Uni<Void> storeRaw(String subscriberId, List<SeenEvent> events, long received) {
        List<Call> calls = new ArrayList<>();
        for (SeenEvent event : events) {
            Instant expiry = SeenSet.EMPTY.with(List.of(event)).expiry(retention);
            if (expiry.isAfter(clock.instant())) {
                calls.add(Call.of(
                        "seen-events.put",
                        subscriberId,
                        received,
                        Sha256.key(event.toString()).substring(0, 12),
                        event.kind().name(),
                        event.at(),
                        event.ids(),
                        ttl(expiry),
                        received));
            }
        }
        return Each.slice(
                        calls,
                        EVENTS_A_WRITE,
                        slice -> cassandra.runTogether(slice).replaceWith(List.of()))
                .replaceWithVoid();
    }

    private Uni<Void> aggregate(String subscriberId, Version base, List<SeenEvent> own) {
        long written = Math.max(micros(), base.written() + 1);
        return cassandra
                .list(
                        Call.of("seen-events.since", subscriberId, base.written() - 2 * IN_FLIGHT_MICROS),
                        row -> new SeenEvent(
                                SeenEvent.Kind.valueOf(requireNonNull(row.getString("kind"))),
                                requireNonNull(row.getList("ids", String.class)),
                                time(row, "at")))
                .chain(recent -> put(subscriberId, current(base.set().with(own).with(recent)), written));
    }

    private Uni<Void> put(String subscriberId, SeenSet set, long written) {
        return cassandra.write(Call.of(
                "seen-sets.put",
                ttl(set.expiry(retention)),
                written,
                set.read(),
                set.notified(),
                set.unread(),
                set.waiting(),
                set.cleared(),
                key(subscriberId)));
    }

    private Uni<Version> version(String subscriberId) {
        return wholeRows
                .row(key(subscriberId))
                .map(found -> found.map(row -> new Version(
                                new SeenSet(
                                                times(row, "read"),
                                                times(row, "notified"),
                                                times(row, "waiting"),
                                                time(row, "cleared"),
                                                time(row, "erased"))
                                        .asOf(clock.instant(), retention),
                                row.getLong("written")))
                        .orElse(new Version(SeenSet.EMPTY, 0)));
    }

    private SeenSet current(SeenSet set) {
        return set.asOf(clock.instant(), retention).newest(maxArticles);
    }

    /** A row outlives the moment at which it could be overtaken by a write in flight, even if it is empty. */
    private int ttl(Instant expiry) {
        return Math.toIntExact(Math.max(
                TimeUnit.MICROSECONDS.toSeconds(2 * IN_FLIGHT_MICROS),
                Duration.between(clock.instant(), expiry).toSeconds() + 1));
    }

    /** The row outlives an erasure, and a site may use addresses as ids. */
    private static String key(String subscriberId) {
        return HexFormat.of().formatHex(Sha256.of(subscriberId.getBytes(UTF_8)));
    }

    /** Write times are those of the system, like the driver's own, whatever {@code tipoff.clock.offset} says. */
    private static long micros() {
        return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    }

    private static Map<String, Instant> times(Row row, String column) {
        return requireNonNull(row.getMap(column, String.class, Instant.class));
    }

    private static Instant time(Row row, String column) {
        return requireNonNullElse(row.getInstant(column), Instant.EPOCH);
    }
}
