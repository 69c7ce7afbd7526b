package dev.tipoff.search.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.Coalescer;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.search.client.Bulk;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.search.client.Stored;
import dev.tipoff.search.client.WriteResult;
import dev.tipoff.search.percolate.Percolator;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes alerts. {@link Percolator} matches them. */
@Singleton
public class AlertIndex {

    /** @param replaces the revision that was read, or nothing for a new alert */
    public record Change(Alert alert, Stored.@Nullable Revision replaces) {}

    private static final int PAGE = 5000;
    private static final RetryPolicy DURING_REBUILD =
            RetryPolicy.times(25, new Backoff(Duration.ofMillis(200), Duration.ofMillis(250)));

    private final Elasticsearch cluster;
    private final Indices indices;
    private final Coalescer<Collection<String>, List<Stored<Alert>>> lookups;

    public AlertIndex(Elasticsearch cluster, Indices indices) {
        this.cluster = cluster;
        this.indices = indices;
        this.lookups = new Coalescer<>(2, 100, ids -> "", this::lookUp);
    }

    /** Those of the alerts that exist, as they are this moment, in the order of the ids. */
    public Uni<List<Stored<Alert>>> get(Collection<String> ids) {
        return lookups.ask(ids);
    }

    public Uni<Optional<Stored<Alert>>> get(String id) {
        return get(List.of(id)).map(found -> found.stream().findFirst());
    }

    public Uni<List<Stored<Alert>>> ofSubscriber(String subscriberId) {
        return all(SearchJson.term("subscriberId", subscriberId), null);
    }

    /** The alerts that have one of these {@link Alert#fingerprint() fingerprints}. */
    public Uni<List<Stored<Alert>>> withFingerprints(Collection<String> fingerprints) {
        return all(
                SearchJson.object("terms", SearchJson.object("fingerprint", SearchJson.strings(fingerprints))), null);
    }

    /** How many alerts each of these subscribers has, leaving out those who have none. */
    public Uni<Map<String, Integer>> count(Collection<String> subscriberIds) {
        ObjectNode search = SearchJson.object(
                        "query",
                        SearchJson.object(
                                "terms", SearchJson.object("subscriberId", SearchJson.strings(subscriberIds))))
                .put("size", 0);
        search.putObject("aggs")
                .putObject("subscribers")
                .putObject("terms")
                .put("field", "subscriberId")
                .put("size", Math.max(1, subscriberIds.size()))
                .put("execution_hint", "map");
        return cluster.search(indices.alerts(), search)
                .map(answer -> answer.at("/aggregations/subscribers/buckets")
                        .valueStream()
                        .collect(Collectors.toMap(
                                bucket -> bucket.path("key").asText(),
                                bucket -> bucket.path("doc_count").asInt())));
    }

    /** A page of one subscriber's alerts or of everybody's, in the order of their ids. */
    public Uni<List<Stored<Alert>>> list(@Nullable String subscriberId, @Nullable String afterId, int limit) {
        return page(
                subscriberId == null
                        ? SearchJson.object("match_all", SearchJson.object())
                        : SearchJson.term("subscriberId", subscriberId),
                afterId,
                limit);
    }

    /** The alerts match as written by the time of the answer. A write clears a saturation. */
    public Uni<List<WriteResult>> write(List<Change> changes) {
        List<Bulk.Write> writes = changes.stream()
                .map(change -> new Bulk.Write(change.alert().id(), change.replaces(), AlertDocument.of(change.alert())))
                .toList();
        return despiteRebuild(writes);
    }

    /** Deletes a page of the alerts that have awaited confirmation since before a time, except one that changes meanwhile. */
    public Uni<Void> deleteAwaitedSince(Instant before) {
        return page(SearchJson.range("awaitedSince", "lt", before), null, PAGE)
                .chain(expired -> Bulk.write(
                        cluster,
                        indices.alerts(),
                        expired.stream()
                                .map(alert -> new Bulk.Write(alert.value().id(), alert.revision(), null))
                                .toList(),
                        true))
                .invoke(results -> results.forEach(WriteResult::orThrow))
                .replaceWithVoid();
    }

    public Uni<Void> delete(String id) {
        return deleteAll(List.of(id));
    }

    public Uni<Void> deleteAll(List<String> ids) {
        List<Bulk.Write> writes =
                ids.stream().map(id -> new Bulk.Write(id, null, null)).toList();
        return despiteRebuild(writes)
                .invoke(results -> results.forEach(WriteResult::orThrow))
                .replaceWithVoid();
    }

    /**
     * Has percolation skip an alert until a time, for the articles that came in from another time on. Nothing happens if
     * the alert has been edited or deleted since it was read.
     */
    public Uni<Boolean> saturate(Stored<Alert> alert, Instant from, Instant until) {
        ObjectNode document =
                AlertDocument.of(alert.value()).put("skipFrom", from.toString()).put("skipUntil", until.toString());
        return Bulk.write(
                        cluster,
                        indices.alerts(),
                        List.of(new Bulk.Write(alert.value().id(), alert.revision(), document)),
                        false)
                .map(results -> results.get(0).orThrow());
    }

    /** Waits out the moment in which a rebuild blocks writes. Those that name a revision are then overtaken. */
    private Uni<List<WriteResult>> despiteRebuild(List<Bulk.Write> writes) {
        return DURING_REBUILD.repeatWhile(
                results -> !results.isEmpty() && results.stream().allMatch(AlertIndex::metOutage),
                () -> Bulk.write(cluster, indices.alerts(), writes, true));
    }

    private static boolean metOutage(WriteResult result) {
        return result instanceof WriteResult.Failed failed && failed.cause() instanceof Outage;
    }

    private Uni<List<List<Stored<Alert>>>> lookUp(List<Collection<String>> requests) {
        Set<String> ids = requests.stream().flatMap(Collection::stream).collect(Collectors.toSet());
        return cluster.get(indices.alerts(), ids, AlertDocument.FIELDS).map(documents -> {
            Map<String, Stored<Alert>> found = documents.stream()
                    .filter(document -> document.path("found").asBoolean())
                    .collect(Collectors.toMap(document -> document.path("_id").asText(), AlertDocument::read));
            return requests.stream()
                    .map(request -> request.stream()
                            .distinct()
                            .map(found::get)
                            .filter(Objects::nonNull)
                            .toList())
                    .toList();
        });
    }

    private Uni<List<Stored<Alert>>> all(JsonNode query, @Nullable String afterId) {
        return page(query, afterId, PAGE)
                .chain(page -> page.size() < PAGE
                        ? Uni.createFrom().item(page)
                        : all(query, page.get(PAGE - 1).value().id())
                                .map(rest -> Stream.concat(page.stream(), rest.stream())
                                        .toList()));
    }

    private Uni<List<Stored<Alert>>> page(JsonNode query, @Nullable String afterId, int size) {
        ObjectNode search = SearchJson.object("query", query)
                .put("size", size)
                .put("track_total_hits", false)
                .put("seq_no_primary_term", true);
        search.set("_source", SearchJson.strings(List.of(AlertDocument.FIELDS.split(","))));
        search.putArray("sort").add("id");
        if (afterId != null) {
            search.putArray("search_after").add(afterId);
        }
        return cluster.search(indices.alerts(), search)
                .map(answer -> SearchJson.hits(answer).map(AlertDocument::read).toList());
    }
}
