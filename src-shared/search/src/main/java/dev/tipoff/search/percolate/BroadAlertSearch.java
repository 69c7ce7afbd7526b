package dev.tipoff.search.percolate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.match.Lists;
import dev.tipoff.search.alerts.AlertIndex;
import dev.tipoff.search.analysis.AlertFormat;
import dev.tipoff.search.analysis.Analysis;
import dev.tipoff.search.analysis.Needs;
import dev.tipoff.search.analysis.PublicationField;
import dev.tipoff.search.analysis.RawText;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.search.lists.ListIndex;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the alerts that match the most articles. Matching keeps no counts, so a random sample of the articles is
 * percolated to find candidates, whose matches among all the articles are then counted.
 */
@Singleton
public class BroadAlertSearch {

    public record Broad(Alert alert, long matches) {}

    /** @param articles how many articles the alerts were tried on */
    public record Ranking(long articles, List<Broad> broadestFirst) {}

    private static final int SAMPLE = 100;
    /** An article can have half a megabyte. */
    private static final int ARTICLES_AT_ONCE = 10;

    private static final int CANDIDATES = 50;

    private final Elasticsearch cluster;
    private final Indices indices;
    private final AlertIndex alerts;
    private final Analysis analysis;
    private final ListIndex lists;

    BroadAlertSearch(Elasticsearch cluster, Indices indices, AlertIndex alerts, Analysis analysis, ListIndex lists) {
        this.lists = lists;
        this.analysis = analysis;
        this.cluster = cluster;
        this.indices = indices;
        this.alerts = alerts;
    }

    /** Of the active alerts, on the articles that were matched from this time on. */
    public Uni<Ranking> since(Instant from, int size) {
        JsonNode period = SearchJson.range("alertedAt", "gte", from);
        ObjectNode shuffled = SearchJson.object("query", period).set("random_score", SearchJson.object());
        ObjectNode search = SearchJson.object("query", SearchJson.object("function_score", shuffled))
                .put("size", SAMPLE)
                .put("_source", false)
                .put("track_total_hits", true);
        return cluster.search(indices.articles(), search)
                .chain(answer -> Each.slice(
                                SearchJson.hits(answer)
                                        .map(hit -> hit.path("_id").asText())
                                        .toList(),
                                ARTICLES_AT_ONCE,
                                this::mostMatched)
                        .chain(hits -> alerts.get(candidates(hits)))
                        .chain(found -> Each.map(found, 4, alert -> count(alert.value(), period)))
                        .map(counted -> new Ranking(
                                answer.at("/hits/total/value").asLong(),
                                counted.stream()
                                        .filter(broad -> broad.matches() > 0)
                                        .sorted(Comparator.comparingLong(Broad::matches)
                                                .reversed()
                                                .thenComparing(
                                                        broad -> broad.alert().id()))
                                        .limit(size)
                                        .toList())));
    }

    /** Hits of alerts, whose score is how many of these articles they match. */
    private Uni<List<JsonNode>> mostMatched(List<String> articleKeys) {
        return Uni.combine()
                .all()
                .unis(
                        cluster.get(indices.articles(), articleKeys, RawText.FIELDS),
                        indices.alertFormat(),
                        alerts.anyUsesLists()
                                .chain(used ->
                                        used ? lists.all() : Uni.createFrom().item(Lists.NONE)))
                .with((articles, format, loaded) -> articles.stream()
                        .map(article -> article.path("_source"))
                        .filter(source -> source.has("text"))
                        .map(RawText::read)
                        .map(text -> PublicationField.within(
                                text.publication(),
                                format == AlertFormat.RAW_TEXT
                                        ? PercolateQuery.of(format, RawText.write(text))
                                        : PercolateQuery.of(analysis.terms(text), Needs.ALL, loaded)))
                        .map(matched -> SearchJson.object("constant_score", SearchJson.object("filter", matched)))
                        .toList())
                .chain(tries -> cluster.search(
                        indices.alerts(),
                        SearchJson.object("query", SearchJson.any(tries))
                                .put("size", CANDIDATES)
                                .put("_source", false)
                                .put("track_total_hits", false)))
                .map(answer -> SearchJson.hits(answer).toList());
    }

    private static List<String> candidates(List<JsonNode> hits) {
        Map<String, Integer> scores = new LinkedHashMap<>();
        hits.forEach(
                hit -> scores.merge(hit.path("_id").asText(), hit.path("_score").asInt(), Integer::sum));
        return scores.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(CANDIDATES)
                .map(Map.Entry::getKey)
                .toList();
    }

    private Uni<Broad> count(Alert alert, JsonNode period) {
        return lists.supply(analysis.prepare(alert.parse()))
                .chain(query -> cluster.count(
                        indices.articles(), SearchJson.filter(List.of(period, analysis.search(query)), List.of())))
                // Its lists are too long for a search.
                .onFailure(BadInput.class)
                .recoverWithItem(0L)
                .map(matches -> new Broad(alert, matches));
    }
}
