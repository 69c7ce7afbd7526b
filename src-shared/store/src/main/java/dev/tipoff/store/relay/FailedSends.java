package dev.tipoff.store.relay;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.store.cassandra.BatchedLookup;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;

/** How each mail that the relay has failed on has fared, for whichever process tries it next. */
@Singleton
public class FailedSends {
    /**
     * @param copies how often the relay was given all of it and did not answer
     * @param slow whether its last send held a connection until the time-out
     * @param at the time of the last failure
     */
    public record FailedSend(int failures, int copies, boolean slow, Instant at) {}

    private final Cassandra cassandra;
    private final BatchedLookup rows;

    FailedSends(Cassandra cassandra) {
        this.cassandra = cassandra;
        this.rows = new BatchedLookup(cassandra, "failed-sends.get");
    }

    public Uni<Optional<FailedSend>> of(String mailKey) {
        return rows.row(Sha256.key(mailKey))
                .map(found -> found.map(row -> new FailedSend(
                        row.getInt("failures"),
                        row.getInt("copies"),
                        row.getBoolean("slow"),
                        requireNonNull(row.getInstant("at")))));
    }

    public Uni<Void> put(String mailKey, FailedSend send) {
        return cassandra.write(Call.of(
                "failed-sends.put", Sha256.key(mailKey), send.failures(), send.copies(), send.slow(), send.at()));
    }

    public Uni<Void> forget(String mailKey) {
        return cassandra.write(Call.of("failed-sends.delete", Sha256.key(mailKey)));
    }
}
