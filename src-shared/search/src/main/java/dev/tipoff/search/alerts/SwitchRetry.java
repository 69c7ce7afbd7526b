package dev.tipoff.search.alerts;

import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.flow.Pause;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * At the end of a rebuild, the old index's shards go a moment before its aliases move. So a request that fails is made again,
 * unless the cluster is away or has no alert index.
 */
record SwitchRetry(Elasticsearch cluster, Indices indices) {

    private static final int MOST_TRIES = 6;
    private static final Backoff BETWEEN_TRIES = new Backoff(Duration.ofMillis(50), Duration.ofSeconds(1));

    /** The request must be safe to repeat. */
    <T> Uni<T> with(Supplier<Uni<T>> request) {
        return with(request, 1);
    }

    private <T> Uni<T> with(Supplier<Uni<T>> request, int tries) {
        return request.get()
                .onFailure(failure -> tries < MOST_TRIES
                        && failure instanceof Outage outage
                        && outage.server().equals(cluster.name()))
                .recoverWithUni(() -> cluster.call("GET", "/" + indices.alerts() + "/_alias")
                        .chain(() -> Pause.of(BETWEEN_TRIES.after(tries)))
                        .chain(() -> with(request, tries + 1)));
    }
}
