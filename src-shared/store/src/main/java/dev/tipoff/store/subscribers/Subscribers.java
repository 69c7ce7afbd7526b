package dev.tipoff.store.subscribers;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Each;
import dev.tipoff.store.cassandra.BatchedLookup;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import dev.tipoff.store.ledger.Ledger;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** The one place that holds an address. Alerts and queued records name the subscriber's id alone. */
@Singleton
public class Subscribers {

    private static final List<String> ERASE_RECORDS =
            List.of("history.erase", "recent-mails.erase", "pending-addresses.erase");

    private final Cassandra cassandra;
    private final BatchedLookup rows;
    private final Ledger ledger;

    Subscribers(Cassandra cassandra, Ledger ledger) {
        this.ledger = ledger;
        this.cassandra = cassandra;
        this.rows = new BatchedLookup(cassandra, "subscribers.get");
    }

    public Uni<Optional<EmailAddress>> address(String subscriberId) {
        return rows.row(subscriberId)
                .map(found -> found.map(row -> new EmailAddress(requireNonNull(row.getString("email")))));
    }

    public Uni<Void> put(String subscriberId, EmailAddress address) {
        return cassandra.write(Call.of("subscribers.put", subscriberId, address.value(), address.hash()));
    }

    /** The ids of those who have this address, in any letter case. It asks every node, so it is not for the data path. */
    public Uni<List<String>> withAddress(EmailAddress address, int limit) {
        return cassandra.list(
                Call.of("subscribers.with-address", address.hash(), limit), row -> requireNonNull(row.getString("id")));
    }

    public Uni<Void> eraseAddress(String subscriberId) {
        return cassandra.write(Call.of("subscribers.erase", subscriberId));
    }

    /** Erases what deliveries and sign-ups have put on record, but for the seen set. */
    public Uni<Void> eraseRecords(String subscriberId) {
        return Each.run(
                        ERASE_RECORDS,
                        ERASE_RECORDS.size(),
                        statement -> cassandra.write(Call.of(statement, subscriberId)))
                .chain(() -> ledger.erase(subscriberId));
    }
}
