package dev.tipoff.store.suppressions;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import dev.tipoff.store.ledger.LedgerSettings;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Which mails to an address have come back, and as what. By it a report acts once, however often and wherever it arrives. */
@Singleton
public class BounceLog {

    public record Key(String emailHash, String verdict, String mailId) {}

    private final Cassandra cassandra;
    private final int ttl;

    BounceLog(Cassandra cassandra, LedgerSettings settings) {
        this.cassandra = cassandra;
        this.ttl = Math.toIntExact(settings.retention().toSeconds());
    }

    /** Gives the time at which the report first came, or nothing if it has been carried out. */
    public Uni<Optional<Instant>> begin(Key key, Instant sentAt, Instant now) {
        return cassandra
                .run(Call.of("bounces.begin", key.emailHash(), key.verdict(), key.mailId(), sentAt, now, ttl))
                .map(result -> {
                    if (result.wasApplied()) {
                        return Optional.of(now);
                    }
                    Row earlier = requireNonNull(result.one());
                    return earlier.getBoolean("done")
                            ? Optional.empty()
                            : Optional.ofNullable(earlier.getInstant("at"));
                });
    }

    /** True for only one of those who carry out the same report. */
    public Uni<Boolean> finish(Key key) {
        return cassandra
                .run(Call.of("bounces.finish", ttl, key.emailHash(), key.verdict(), key.mailId()))
                .map(AsyncResultSet::wasApplied);
    }

    /** When each of the mails with this verdict was sent. */
    public Uni<List<Instant>> sendTimes(String emailHash, String verdict) {
        return cassandra
                .all(
                        Call.of("bounces.send-times", emailHash, verdict),
                        row -> Optional.ofNullable(row.getInstant("sent_at")))
                .map(times -> times.stream().flatMap(Optional::stream).toList());
    }

    public Uni<Void> erase(EmailAddress address) {
        return cassandra.write(Call.of("bounces.erase", address.hash()));
    }
}
