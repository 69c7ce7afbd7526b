package dev.tipoff.store.seen;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.store.cassandra.BatchedLookup;
import dev.tipoff.store.cassandra.Cassandra;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the aggregated rows, which {@link SeenSetWriter} writes. A set is its row's maps together with its recent events. */
@Singleton
public class SeenSets {
    /** What the badge needs of a row. */
    public record Unread(Set<String> articleIds, boolean somethingWaits) {}

    /** @param written the write time of the row's maps, in microseconds */
    record Version(SeenSet set, long written) {}

    private static final Version ABSENT = new Version(SeenSet.EMPTY, 0);

    private final Clock clock;
    private final Duration retention;
    private final int maxArticles;
    private final BatchedLookup wholeRows;
    private final BatchedLookup badgeRows;
    private final BatchedLookup allReads;
    private final BatchedLookup singleReads;
    private final BatchedLookup erasureRows;

    SeenSets(Cassandra cassandra, Clock clock, SeenSettings settings) {
        this.clock = clock;
        this.retention = settings.retention();
        this.maxArticles = settings.maxArticles();
        this.wholeRows = new BatchedLookup(cassandra, "seen-sets.get");
        this.badgeRows = new BatchedLookup(cassandra, "seen-sets.get-unread");
        this.allReads = new BatchedLookup(cassandra, "seen-sets.get-reads");
        this.singleReads = new BatchedLookup(cassandra, "seen-sets.get-one-read");
        this.erasureRows = new BatchedLookup(cassandra, "seen-sets.get-erased");
    }

    public Uni<SeenSet> of(String subscriberId) {
        return version(subscriberId).map(Version::set);
    }

    /** With its reads and its erasure alone. */
    public Uni<SeenSet> readsOf(String subscriberId) {
        return allReads.row(key(subscriberId))
                .map(found ->
                        found.map(row -> withReads(times(row, "read"), row)).orElse(SeenSet.EMPTY));
    }

    /** The same, but of the reads only this article's. Its readers share a request. */
    public Uni<SeenSet> readOf(String subscriberId, String articleId) {
        return singleReads
                .row(key(subscriberId), articleId)
                .map(found -> found.map(row -> withReads(Map.of(articleId, time(row, "read_at")), row))
                        .orElse(SeenSet.EMPTY));
    }

    public Uni<Unread> unread(String subscriberId) {
        return badgeRows
                .row(key(subscriberId))
                .chain(found -> found.isPresent()
                        ? forBadge(subscriberId, found.get())
                        : Uni.createFrom().item(SeenSet.EMPTY))
                .map(set -> new Unread(set.unread().keySet(), !set.waiting().isEmpty()));
    }

    public Uni<Optional<Instant>> erasure(String subscriberId) {
        return erasureOf(subscriberId)
                .map(version -> Optional.of(version.set().erased()).filter(erased -> !erased.equals(Instant.EPOCH)));
    }

    /** With its erasure alone. */
    Uni<Version> erasureOf(String subscriberId) {
        return erasureRows
                .row(key(subscriberId))
                .map(found -> found.map(row -> new Version(withReads(Map.of(), row), row.getLong("written")))
                        .orElse(ABSENT));
    }

    Uni<Version> version(String subscriberId) {
        return wholeRows
                .row(key(subscriberId))
                .map(found -> found.map(row -> new Version(
                                current(new SeenSet(
                                                times(row, "read"),
                                                times(row, "notified"),
                                                times(row, "waiting"),
                                                time(row, "cleared"),
                                                time(row, "erased"))
                                        .with(recent(row))),
                                row.getLong("written")))
                        .orElse(ABSENT));
    }

    SeenSet current(SeenSet set) {
        return set.asOf(clock.instant(), retention).newest(maxArticles);
    }

    /** The row outlives an erasure, and a site may use addresses as ids. */
    static String key(String subscriberId) {
        return Sha256.hex(subscriberId);
    }

    /** Only the whole row says whether a recent mail's article was read before it. */
    private Uni<SeenSet> forBadge(String subscriberId, Row row) {
        List<SeenEvent> recent = recent(row);
        SeenSet part = current(new SeenSet(
                        Map.of(),
                        times(row, "unread"),
                        times(row, "waiting"),
                        time(row, "cleared"),
                        time(row, "erased"))
                .with(recent));
        return part.unread().isEmpty() || recent.stream().noneMatch(event -> event.kind() == SeenEvent.Kind.NOTIFIED)
                ? Uni.createFrom().item(part)
                : of(subscriberId);
    }

    private SeenSet withReads(Map<String, Instant> read, Row row) {
        return new SeenSet(read, Map.of(), Map.of(), Instant.EPOCH, time(row, "erased"))
                .asOf(clock.instant(), retention);
    }

    private static List<SeenEvent> recent(Row row) {
        return requireNonNull(row.getSet("recent", String.class)).stream()
                .map(SeenEvent::ofRecent)
                .toList();
    }

    private static Map<String, Instant> times(Row row, String column) {
        return requireNonNull(row.getMap(column, String.class, Instant.class));
    }

    private static Instant time(Row row, String column) {
        return requireNonNullElse(row.getInstant(column), Instant.EPOCH);
    }
}
