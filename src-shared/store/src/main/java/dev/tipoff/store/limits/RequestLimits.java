package dev.tipoff.store.limits;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Counts requests over a sliding period, exactly, whichever instances they come to. */
@Singleton
public class RequestLimits {

    /** @param most 0 for no limit */
    public record Rule(String name, int most, Duration period) {}

    private final Cassandra cassandra;
    private final Clock clock;

    public RequestLimits(Cassandra cassandra, Clock clock) {
        this.cassandra = cassandra;
        this.clock = clock;
    }

    /** Counts the request if there is room, and else says when there will be. A write is lost only to one that was counted, so the tries come to an end. */
    public Uni<Optional<Instant>> take(Rule rule, String who) {
        if (rule.most() <= 0) {
            return Uni.createFrom().item(Optional.<Instant>empty());
        }
        String key = Sha256.key(rule.name(), who);
        return cassandra
                .first(Call.of("allowances.get", key), row -> requireNonNull(row.getList("times", Instant.class)))
                .chain(stored -> take(rule, key, stored.orElse(List.of())));
    }

    public Uni<Void> renew(Rule rule, String who) {
        return cassandra.write(Call.of("allowances.delete", Sha256.key(rule.name(), who)));
    }

    private Uni<Optional<Instant>> take(Rule rule, String key, List<Instant> stored) {
        Instant now = clock.instant();
        List<Instant> next = Stream.concat(
                        stored.stream().filter(time -> time.plus(rule.period()).isAfter(now)), Stream.of(now))
                .toList();
        if (next.size() > rule.most()) {
            return Uni.createFrom()
                    .item(Optional.of(next.get(next.size() - 1 - rule.most()).plus(rule.period())));
        }
        // Cassandra counts from the start of the present second.
        int ttl = Math.toIntExact(rule.period().toSeconds() + 1);
        Call write = stored.isEmpty()
                ? Call.of("allowances.put-first", ttl, next, key)
                : Call.of("allowances.put", ttl, next, key, stored);
        return cassandra.run(write).chain(result -> {
            if (result.wasApplied()) {
                return Uni.createFrom().item(Optional.<Instant>empty());
            }
            Row present = requireNonNull(result.one());
            return take(
                    rule,
                    key,
                    present.getColumnDefinitions().contains("times")
                            ? requireNonNull(present.getList("times", Instant.class))
                            : List.of());
        });
    }
}
