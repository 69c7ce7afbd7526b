package dev.tipoff.store.subscribers;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.core.alert.AddressHash;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import io.smallrye.mutiny.Uni;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The addresses that were asked to confirm an alert. None becomes a subscriber's until its owner agrees. */
public class PendingAddresses {

    public record Pending(String subscriberId, String alertId, EmailAddress address, Instant askedAt) {}

    private final Cassandra cassandra;
    private final Clock clock;
    private final Duration lifetime;

    public PendingAddresses(Cassandra cassandra, Clock clock, Duration lifetime) {
        this.cassandra = cassandra;
        this.clock = clock;
        this.lifetime = lifetime;
    }

    /** The first of a subscriber's that has not expired and passes the test. */
    public Uni<Optional<Pending>> find(String subscriberId, Predicate<Pending> wanted) {
        return of(subscriberId).map(all -> all.stream().filter(wanted).findFirst());
    }

    public Uni<List<Pending>> of(String subscriberId) {
        return unexpired(Call.of("pending-addresses.get", subscriberId), row -> subscriberId);
    }

    /** Whoever's they are, and in any letter case. It asks every node, so it is not for the data path. */
    public Uni<List<Pending>> withAddress(EmailAddress address, int limit) {
        return unexpired(
                Call.of(
                        "pending-addresses.with-mailbox",
                        AddressHash.of(address).mark(),
                        limit),
                row -> requireNonNull(row.getString("subscriber_id")));
    }

    public Instant expiry(Pending pending) {
        return pending.askedAt().plus(lifetime);
    }

    public Uni<Void> put(Alert alert, EmailAddress address, Instant askedAt) {
        return cassandra.write(Call.of(
                "pending-addresses.put",
                alert.subscriberId(),
                alert.id(),
                AddressHash.of(address).mark(),
                address.value(),
                askedAt,
                Math.toIntExact(lifetime.toSeconds())));
    }

    public Uni<Void> delete(String subscriberId, String alertId, AddressHash mailbox) {
        return cassandra.write(Call.of("pending-addresses.delete", subscriberId, alertId, mailbox.mark()));
    }

    private Uni<List<Pending>> unexpired(Call call, Function<Row, String> subscriberId) {
        return cassandra
                .list(
                        call,
                        row -> new Pending(
                                subscriberId.apply(row),
                                requireNonNull(row.getString("alert_id")),
                                new EmailAddress(requireNonNull(row.getString("email"))),
                                requireNonNull(row.getInstant("asked_at"))))
                .map(all -> all.stream()
                        .filter(pending -> expiry(pending).isAfter(clock.instant()))
                        .toList());
    }
}
