package dev.tipoff.store.suppressions;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.store.cassandra.BatchedLookup;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The addresses that get no more mail, whichever subscriber has them. */
@Singleton
public class Suppressions {

    public enum Cause {
        BOUNCE,
        COMPLAINT,
        UNSUBSCRIBE;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        public static Optional<Cause> parse(String text) {
            return Stream.of(values())
                    .filter(cause -> cause.name().equalsIgnoreCase(text.strip()))
                    .findFirst();
        }
    }

    public record Suppression(Cause cause, Instant at) {}

    private final Cassandra cassandra;
    private final BatchedLookup rows;
    private final Clock clock;

    Suppressions(Cassandra cassandra, Clock clock) {
        this.cassandra = cassandra;
        this.rows = new BatchedLookup(cassandra, "suppressions.get");
        this.clock = clock;
    }

    public Uni<Optional<Suppression>> of(EmailAddress address) {
        return rows.row(address.hash())
                .map(found -> found.map(row -> new Suppression(
                        Cause.parse(requireNonNull(row.getString("reason"))).orElseThrow(),
                        requireNonNull(row.getInstant("at")))));
    }

    public Uni<Void> add(EmailAddress address, Cause cause) {
        return cassandra.write(Call.of("suppressions.put", address.hash(), cause.label(), clock.instant()));
    }

    public Uni<Void> lift(EmailAddress address) {
        return cassandra.write(Call.of("suppressions.delete", address.hash()));
    }
}
