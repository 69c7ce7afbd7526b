package dev.tipoff.store.seen;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.publication.Publication;
import dev.tipoff.store.cassandra.BatchedLookup;
import dev.tipoff.store.cassandra.Cassandra;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;

/** When a subscriber last marked everything of one publication as read. */
@Singleton
public class ClearedBadges {
    private final Cassandra cassandra;
    private final BatchedLookup rows;
    private final int ttl;

    ClearedBadges(Cassandra cassandra, SeenSettings settings) {
        this.cassandra = cassandra;
        this.rows = new BatchedLookup(cassandra, "cleared-badges.get");
        this.ttl = Math.toIntExact(settings.retention().toSeconds());
    }

    public Uni<Map<Publication, Instant>> of(String subscriberId) {
        return rows.rows(subscriberId)
                .map(found -> found.stream()
                        .collect(Collectors.toMap(
                                row -> Publication.ofStored(row.getString("publication")),
                                row -> requireNonNull(row.getInstant("at")))));
    }

    public Uni<Void> put(String subscriberId, Publication publication, Instant at) {
        return cassandra.write(Cassandra.Call.of("cleared-badges.put", subscriberId, publication.name(), at, ttl));
    }
}
