package dev.tipoff.store.limits;

import static java.util.Objects.requireNonNull;

import dev.tipoff.store.cassandra.BatchedLookup;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import dev.tipoff.store.ledger.LedgerEntry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;

/** The immediate mails that each subscriber was allowed in the last hour, after which their rows expire. */
@Singleton
public class RecentMails {
    public record Admitted(LedgerEntry entry, Instant at) {}

    private final Cassandra cassandra;
    private final BatchedLookup rows;

    RecentMails(Cassandra cassandra) {
        this.cassandra = cassandra;
        this.rows = new BatchedLookup(cassandra, "recent-mails.get");
    }

    public Uni<List<Admitted>> of(String subscriberId) {
        return rows.rows(subscriberId)
                .map(found -> found.stream()
                        .map(row -> new Admitted(
                                new LedgerEntry(requireNonNull(row.getString("entry"))),
                                requireNonNull(row.getInstant("at"))))
                        .toList());
    }

    public Uni<Void> add(String subscriberId, Admitted mail) {
        return cassandra.write(row(subscriberId, mail));
    }

    public static Call row(String subscriberId, Admitted mail) {
        return Call.of("recent-mails.put", subscriberId, mail.entry().key(), mail.at());
    }
}
