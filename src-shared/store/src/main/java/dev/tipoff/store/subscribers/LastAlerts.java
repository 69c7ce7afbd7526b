package dev.tipoff.store.subscribers;

import dev.tipoff.store.cassandra.BatchedLookup;
import dev.tipoff.store.cassandra.Cassandra;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** When each subscriber last lost an alert. For one who has none, that is how long they have had none. */
@Singleton
public class LastAlerts {
    private final Cassandra cassandra;
    private final BatchedLookup rows;

    LastAlerts(Cassandra cassandra) {
        this.cassandra = cassandra;
        this.rows = new BatchedLookup(cassandra, "last-alerts.get");
    }

    public Uni<Optional<Instant>> ended(String subscriberId) {
        return rows.row(subscriberId).map(found -> found.map(row -> row.getInstant("ended")));
    }

    public Uni<Void> put(String subscriberId, Instant ended) {
        return cassandra.write(Cassandra.Call.of("last-alerts.put", subscriberId, ended));
    }

    /** The ids of all who have lost one, a page at a time. */
    public Uni<Void> eachPage(Function<List<String>, Uni<Void>> step) {
        return TableScan.ids(cassandra, "last-alerts", step);
    }
}
