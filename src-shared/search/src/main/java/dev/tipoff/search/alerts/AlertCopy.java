package dev.tipoff.search.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.search.client.Bulk;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.search.client.WriteResult;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Brings a new alert index level with the live one, a page at a time. Each round takes only what was written since the
 * last, by each shard's sequence numbers. After a round in which the live index took no writes, the two are equal.
 */
final class AlertCopy {
    private static final int PAGE = 500;
    private static final RetryPolicy BRIEF_OUTAGE = RetryPolicy.times(
                    3, new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(4)))
            .on(Outage.class::isInstance);

    private final Elasticsearch cluster;
    private final String from;
    private final String to;
    private final DeletedAlerts leftovers;
    private final Map<String, Long> reached = new ConcurrentHashMap<>();
    private final AtomicLong copied = new AtomicLong();

    AlertCopy(Elasticsearch cluster, String from, String to) {
        this.cluster = cluster;
        this.from = from;
        this.to = to;
        this.leftovers = new DeletedAlerts(cluster, from, to);
    }

    long copied() {
        return copied.get();
    }

    /** Rounds until one has little to copy, or until more of them are plainly no use. */
    Uni<Void> catchUp() {
        return Uni.createFrom()
                .deferred(() -> round(false))
                .repeat()
                .whilst(count -> count > PAGE)
                .select()
                .first(20)
                .onItem()
                .ignoreAsUni()
                .chain(leftovers::survey)
                .chain(leftovers::delete)
                .chain(() -> round(false))
                .replaceWithVoid();
    }

    /** The last round, for which writes must be blocked. */
    Uni<Void> finish() {
        return round(true).chain(leftovers::delete).chain(leftovers::requireNone);
    }

    /**
     * Writes become visible out of their order, so a round ends at the global checkpoint, below which none is missing on
     * any copy. The last round has no such end: the checkpoint may lag, and nothing is in flight.
     */
    private Uni<Long> round(boolean last) {
        long before = copied.get();
        return cluster.call("GET", "/" + from + "/_stats/docs?level=shards")
                .call(() -> refresh(from))
                .chain(stats -> Each.run(
                        stats.path("indices").path(from).path("shards").properties(),
                        1,
                        shard -> copy(shard.getKey(), last ? Long.MAX_VALUE : checkpoint(shard.getValue()))))
                .call(() -> refresh(to))
                .map(done -> copied.get() - before);
    }

    private static long checkpoint(JsonNode copies) {
        return copies.valueStream()
                .mapToLong(copy -> copy.at("/seq_no/global_checkpoint").asLong(-1))
                .max()
                .orElse(-1);
    }

    private Uni<Void> copy(String shard, long upTo) {
        return BRIEF_OUTAGE
                .with(() -> copyPage(shard, upTo))
                .repeat()
                .whilst(count -> count == PAGE)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<Integer> copyPage(String shard, long upTo) {
        ObjectNode unseen =
                SearchJson.object().put("gt", reached.getOrDefault(shard, -1L)).put("lte", upTo);
        ObjectNode search = SearchJson.object("query", SearchJson.object("range", SearchJson.object("_seq_no", unseen)))
                .put("size", PAGE)
                .put("track_total_hits", false)
                .put("seq_no_primary_term", true);
        search.putObject("_source").putArray("excludes").add("query");
        search.putArray("sort").add("_seq_no");
        return cluster.search(from, "&preference=_shards:" + shard, search)
                .map(answer -> SearchJson.hits(answer).toList())
                .call(hits -> Bulk.write(
                                cluster,
                                AlertGenerations.writeAlias(to),
                                hits.stream().map(AlertCopy::rewrite).toList(),
                                false)
                        .invoke(results -> results.forEach(WriteResult::orThrow)))
                .invoke(hits -> hits.forEach(
                        hit -> reached.put(shard, hit.path("_seq_no").asLong())))
                .map(List::size)
                .invoke(count -> copied.addAndGet(count));
    }

    /** The query is compiled anew from the text that was typed. */
    private static Bulk.Write rewrite(JsonNode hit) {
        String id = hit.path("_id").asText();
        try {
            ObjectNode document = AlertDocument.of(AlertDocument.read(hit).value());
            for (String mark : List.of("skipFrom", "skipUntil")) {
                SearchJson.putTime(
                        document, mark, SearchJson.time(hit.path("_source").path(mark)));
            }
            return new Bulk.Write(id, Bulk.ANY, document);
        } catch (BadInput e) {
            throw new BadInput("The alert " + id + " must be edited or deleted first: " + e.getMessage());
        }
    }

    private Uni<JsonNode> refresh(String index) {
        return cluster.call("POST", "/" + index + "/_refresh").invoke(answer -> {
            if (answer.at("/_shards/failed").asInt() > 0) {
                throw Outage.of(cluster.name(), index + " was refreshed only in part: " + answer.path("_shards"));
            }
        });
    }
}
