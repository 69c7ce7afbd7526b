package dev.tipoff.store.seen;

import dev.tipoff.core.flow.Each;
import dev.tipoff.messaging.records.RetractionEvent;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Which articles are retracted. A badge looks its articles up here, so a retraction is one write however many were told. */
@Singleton
public class Retractions {

    /** Few, so that a badge takes few reads. Rows are stored under it, so it cannot change. */
    private static final int SHARDS = 4;

    private static final int ARTICLES_A_READ = 500;

    /** A mail that was under way is recorded after the retraction, and must not outlive it. */
    private static final Duration GRACE = Duration.ofDays(1);

    private final Cassandra cassandra;
    private final int ttl;

    Retractions(Cassandra cassandra, SeenSettings settings) {
        this.cassandra = cassandra;
        this.ttl = Math.toIntExact(settings.retention().plus(GRACE).toSeconds());
    }

    public Uni<Void> put(RetractionEvent standing) {
        return cassandra.write(Call.of(
                "retractions.put",
                shard(standing.articleId()),
                standing.articleId(),
                standing.retracted(),
                ttl,
                TimeUnit.MILLISECONDS.toMicros(standing.at().toEpochMilli())));
    }

    public Uni<Long> countPublished(Set<String> articleIds) {
        return Each.map(
                        articleIds.stream()
                                .collect(Collectors.groupingBy(Retractions::shard))
                                .entrySet(),
                        SHARDS,
                        shard -> Each.slice(
                                shard.getValue(),
                                ARTICLES_A_READ,
                                slice -> cassandra.list(
                                        Call.of("retractions.get", shard.getKey(), slice),
                                        row -> row.getBoolean("retracted"))))
                .map(shards -> articleIds.size()
                        - shards.stream()
                                .flatMap(List::stream)
                                .filter(retracted -> retracted)
                                .count());
    }

    private static int shard(String articleId) {
        return Math.floorMod(articleId.hashCode(), SHARDS);
    }
}
