package dev.tipoff.store.history;

import static java.util.Objects.requireNonNull;

import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.ledger.LedgerSettings;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What a digest's "and 480 more" leads to: the matches that it counted, whatever becomes of the alert. */
@Singleton
public class DigestMatches {
    /** An alert's part of one digest. */
    public record Section(String subscriberId, String alertId, Instant since, Instant until) {}

    private static final int MOST = 10_000;

    private final Cassandra cassandra;
    private final int ttl;

    DigestMatches(Cassandra cassandra, LedgerSettings settings) {
        this.cassandra = cassandra;
        this.ttl = Math.toIntExact(settings.retention().toSeconds());
    }

    /** @param articleKeys newest first */
    public Uni<Void> put(Section of, List<String> articleKeys) {
        return cassandra.write(Cassandra.Call.of(
                "digest-matches.put",
                of.subscriberId(),
                of.alertId(),
                of.since(),
                of.until(),
                articleKeys.subList(0, Math.min(MOST, articleKeys.size())),
                ttl));
    }

    /** Nothing once they have expired with the ledger. */
    public Uni<Optional<List<String>>> get(Section of) {
        return cassandra.first(
                Cassandra.Call.of("digest-matches.get", of.subscriberId(), of.alertId(), of.since(), of.until()),
                row -> requireNonNull(row.getList("article_keys", String.class)));
    }
}
