package dev.tipoff.search.alerts;

import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/**
 * Merges each shard of the alert index into one segment, now and then. Each of an article's terms is looked up in every
 * segment, which is over half of what a percolation costs with the five or so that Elasticsearch leaves by itself.
 */
@Singleton
public class AlertIndexMerge {
    /** A smaller index has few segments anyway. */
    private static final int FEWEST_ALERTS = 10_000;

    /** More between two looks, and an import is under way. */
    private static final int QUIET_CHANGE = 100;

    /** A merge takes about a hundredth of this. */
    private static final Duration REST_FOR_EACH_ALERT = Duration.ofMillis(5);

    private final Elasticsearch cluster;
    private final Indices indices;
    private final Clock clock;
    private long alertsBefore;
    private Instant restsUntil = Instant.MIN;

    public AlertIndexMerge(Elasticsearch cluster, Indices indices, Clock clock) {
        this.cluster = cluster;
        this.indices = indices;
        this.clock = clock;
    }

    /** To be called every few seconds. A merge goes on in the cluster if its request times out. */
    public Uni<Void> mergeIfDue() {
        return cluster.call("GET", "/" + indices.alerts() + "/_stats/docs,segments")
                .chain(stats -> isDue(
                                stats.at("/_all/primaries/docs/count").asLong(),
                                stats.at("/_all/total/segments/count").asDouble()
                                        / stats.at("/_shards/successful").asInt())
                        ? cluster.call("POST", "/" + indices.alerts() + "/_forcemerge?max_num_segments=1")
                                .chain(() -> cluster.refresh(indices.alerts()))
                        : Uni.createFrom().voidItem());
    }

    private synchronized boolean isDue(long alerts, double segmentsEach) {
        boolean quiet = Math.abs(alerts - alertsBefore) <= QUIET_CHANGE;
        alertsBefore = alerts;
        Instant now = clock.instant();
        if (!quiet || alerts < FEWEST_ALERTS || segmentsEach <= 2 || now.isBefore(restsUntil)) {
            return false;
        }
        restsUntil = now.plus(REST_FOR_EACH_ALERT.multipliedBy(alerts));
        return true;
    }
}
