package dev.tipoff.store.relay;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** A sample of the latest mails that the relay took, from any process. Each takes the place of an earlier one. */
@Singleton
public class RelayAcceptances {
    /** @param began the start of the send, after which the relay is known to have worked */
    public record Acceptance(String emailHash, Instant began) {}

    private static final int SLOTS = 16;

    private final Cassandra cassandra;

    RelayAcceptances(Cassandra cassandra) {
        this.cassandra = cassandra;
    }

    public Uni<Void> add(EmailAddress to, Instant began) {
        String hash = to.hash();
        return cassandra.write(Call.of("relay-acceptances.put", Math.floorMod(hash.hashCode(), SLOTS), hash, began));
    }

    /** Newest first, and each of another address. */
    public Uni<List<Acceptance>> latest() {
        return cassandra
                .list(
                        Call.of("relay-acceptances.get"),
                        row -> new Acceptance(
                                requireNonNull(row.getString("email_hash")), requireNonNull(row.getInstant("began"))))
                .map(all -> all.stream()
                        .sorted(Comparator.comparing(Acceptance::began).reversed())
                        .toList());
    }

    /** The latest time after which the relay is known to have worked, or the epoch. */
    public Uni<Instant> lastBegan() {
        return latest().map(all -> all.isEmpty() ? Instant.EPOCH : all.get(0).began());
    }
}
