package dev.tipoff.search.articles;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.query.Query;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.SearchJson;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a query over the stored articles, for digests and previews. A retracted article has no text, so it is never found. */
@Singleton
public class ArticleSearch {

    /** An article that matched, with what it takes to put it in order. */
    public record Found(String articleId, Instant date) {
        public static final Comparator<Found> NEWEST_FIRST =
                Comparator.comparing(Found::date).reversed().thenComparing(Found::articleId);
    }

    public record DayCount(LocalDate date, long count) {}

    /** @param perDay the last 30 days in UTC, oldest first */
    public record Recent(List<Excerpt> articles, List<DayCount> perDay) {}

    /** @param at when its latest content was matched against the alerts */
    public record Matched(Excerpt excerpt, Instant at) {}

    public record Page(List<Excerpt> articles, long total) {}

    /** Below both the result window and the most ids that a query may name. */
    private static final int PAGE = 5000;

    private static final int DAYS = 30;
    private static final Instant END_OF_TIME = Instant.parse("9999-01-01T00:00:00Z");

    private final Elasticsearch cluster;
    private final Indices indices;

    public ArticleSearch(Elasticsearch cluster, Indices indices) {
        this.cluster = cluster;
        this.indices = indices;
    }

    /** Those of the articles that match as they are now. */
    public Uni<List<Found>> among(Query query, Collection<String> articleIds) {
        return Each.slice(articleIds, PAGE, slice -> found(both(query, idsOf(slice)), null, slice.size() + 1));
    }

    /** All the articles that an alert matches and would have been tried on from one time until another. */
    public Uni<List<Found>> alertedBetween(Alert alert, Instant from, Instant until) {
        return found(alerted(alert, from, until), null, PAGE);
    }

    /** A page of the same, newest first, ready to show. */
    public Uni<Page> alertedBetween(Alert alert, Instant from, Instant until, int skip, int size) {
        return cluster.search(
                        indices.articles(),
                        shown(alerted(alert, from, until), size)
                                .put("from", skip)
                                .put("track_total_hits", true))
                .map(answer -> new Page(
                        excerpts(answer), answer.at("/hits/total/value").asLong()));
    }

    /** The articles that an alert matches, of those that it was tried on. The last to come in is first, whatever its date. */
    public Uni<List<Matched>> latest(Alert alert, int size) {
        ObjectNode search = shown(alerted(alert, alert.createdAt(), END_OF_TIME), size);
        search.withArrayProperty("_source").add("alertedAt");
        search.withArrayProperty("sort").insert(0, SearchJson.object().put("receivedAt", "desc"));
        return cluster.search(indices.articles(), search)
                .map(answer -> SearchJson.hits(answer)
                        .map(hit -> new Matched(
                                ArticleDocument.excerpt(hit.path("_source"), hit.path("highlight")),
                                Instant.parse(hit.at("/_source/alertedAt").asText())))
                        .toList());
    }

    /** Those of a few articles that match as they are now, newest first, ready to show. */
    public Uni<List<Excerpt>> excerpts(Query query, Collection<String> articleIds) {
        if (articleIds.isEmpty()) {
            return Uni.createFrom().item(List.of());
        }
        return cluster.searchAlong(indices.articles(), shown(both(query, idsOf(articleIds)), articleIds.size()))
                .map(ArticleSearch::excerpts);
    }

    /** The newest articles that match, ready to show. */
    public Uni<List<Excerpt>> newest(Query query, int size) {
        return cluster.search(indices.articles(), shown(unscored(query), size)).map(ArticleSearch::excerpts);
    }

    /** The same, with the matches of each day. */
    public Uni<Recent> recent(Query query, int size, Instant now) {
        LocalDate today = LocalDate.ofInstant(now, ZoneOffset.UTC);
        ObjectNode search = shown(unscored(query), size);
        ArrayNode days = search.putObject("aggs")
                .putObject("days")
                .putObject("date_range")
                .put("field", "date")
                .putArray("ranges");
        today.minusDays(DAYS - 1)
                .datesUntil(today.plusDays(1))
                .forEach(day -> days.addObject()
                        .put("key", day.toString())
                        .put("from", day + "T00:00:00Z")
                        .put("to", day.plusDays(1) + "T00:00:00Z"));
        return cluster.search(indices.articles(), search)
                .map(answer -> new Recent(
                        excerpts(answer),
                        answer.at("/aggregations/days/buckets")
                                .valueStream()
                                .map(day -> new DayCount(
                                        LocalDate.parse(day.path("key").asText()),
                                        day.path("doc_count").asLong()))
                                .toList()));
    }

    private Uni<List<Found>> found(JsonNode query, @Nullable JsonNode after, int size) {
        ObjectNode search = sorted(query, size).put("stored_fields", "_none_");
        if (after != null) {
            search.set("search_after", after);
        }
        return cluster.search(indices.articles(), search).chain(answer -> {
            List<JsonNode> places =
                    SearchJson.hits(answer).map(hit -> hit.path("sort")).toList();
            List<Found> page = places.stream()
                    .map(place -> new Found(
                            place.path(1).asText(),
                            Instant.ofEpochMilli(place.path(0).asLong())))
                    .toList();
            return page.size() < size
                    ? Uni.createFrom().item(page)
                    : found(query, places.get(size - 1), size)
                            .map(rest ->
                                    Stream.concat(page.stream(), rest.stream()).toList());
        });
    }

    private static JsonNode alerted(Alert alert, Instant from, Instant until) {
        return SearchJson.filter(
                List.of(
                        QueryCompiler.compile(alert.parse().query()),
                        SearchJson.range("alertedAt", "gte", from),
                        SearchJson.range("alertedAt", "lt", until),
                        SearchJson.range("receivedAt", "gte", alert.createdAt())),
                List.of());
    }

    private static JsonNode idsOf(Collection<String> articleIds) {
        return SearchJson.ids(articleIds.stream().map(ArticleDocument::key).toList());
    }

    private static JsonNode unscored(Query query) {
        return SearchJson.filter(List.of(QueryCompiler.compile(query)), List.of());
    }

    private static JsonNode both(Query query, JsonNode restriction) {
        return SearchJson.filter(List.of(restriction, QueryCompiler.compile(query)), List.of());
    }

    private static ObjectNode sorted(JsonNode query, int size) {
        ObjectNode search = SearchJson.object("query", query).put("size", size).put("track_total_hits", false);
        search.putArray("sort").add(SearchJson.object().put("date", "desc")).add("id");
        return search;
    }

    private static ObjectNode shown(JsonNode query, int size) {
        ObjectNode search = sorted(query, size);
        search.set("_source", SearchJson.strings(ArticleDocument.SHOWN));
        return search.set("highlight", Highlights.request());
    }

    private static List<Excerpt> excerpts(JsonNode answer) {
        return SearchJson.hits(answer)
                .map(hit -> ArticleDocument.excerpt(hit.path("_source"), hit.path("highlight")))
                .toList();
    }
}
