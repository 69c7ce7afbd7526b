package dev.tipoff.store.subscribers;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Finds the address behind a hash, for as long as a subscriber has it. */
@Singleton
public class KnownAddresses {
    private final Cassandra cassandra;

    KnownAddresses(Cassandra cassandra) {
        this.cassandra = cassandra;
    }

    /** It asks every node, so it is not for each mail. */
    public Uni<Optional<EmailAddress>> withHash(String emailHash) {
        return cassandra.first(
                Call.of("subscribers.address-with-hash", emailHash),
                row -> new EmailAddress(requireNonNull(row.getString("email"))));
    }
}
