package dev.tipoff.search.percolate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.match.ArticleText;
import dev.tipoff.core.match.Lists;
import dev.tipoff.search.alerts.Route;
import dev.tipoff.search.analysis.AlertFormat;
import dev.tipoff.search.analysis.Analysis;
import dev.tipoff.search.analysis.ArticleTerms;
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
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the alerts that an article matches. */
@Singleton
public class Percolator {

    /**
     * Which alerts an article is tried on.
     *
     * @param createdBy for an article that comes again, the time of its first receipt
     * @param alertedAt when this version came in. A saturation that began later does not cover it, so does not skip it
     * @param fieldsBefore for an edit of the site's own fields. It also reaches each alert that these did not match, whatever its age
     */
    public record Audience(
            @Nullable Instant createdBy,
            Instant alertedAt,
            Instant now,
            @Nullable ArticleFields fieldsBefore) {}

    /** It keeps the routes as they are stored, in a third of the memory, since a page may have to wait for its turn. */
    public static final class Page {

        private final List<String> keys;

        private Page(List<String> keys) {
            this.keys = keys;
        }

        public int size() {
            return keys.size();
        }

        public Stream<Route> routes() {
            return keys.stream().map(Route::decode);
        }

        /** What to ask for the next page with, or nothing on the last. */
        public @Nullable String next() {
            return keys.size() < PAGE ? null : keys.get(PAGE - 1);
        }
    }

    private static final int PAGE = 10_000;

    private final Elasticsearch cluster;
    private final Indices indices;
    private final Analysis analysis;
    private final ListIndex lists;

    /** What one search learns may overwrite what another has, which only costs learning it again. */
    private volatile Needs known = Needs.NONE;

    public Percolator(Elasticsearch cluster, Indices indices, Analysis analysis, ListIndex lists) {
        this.lists = lists;
        this.analysis = analysis;
        this.cluster = cluster;
        this.indices = indices;
    }

    /**
     * One page of the matches, ordered by subscriber. They are collected by an aggregation: fetching them as hits would
     * have Elasticsearch parse and run every matching query a second time.
     */
    public Uni<Page> match(Article article, Audience audience, @Nullable String after) {
        // So that an alert matches from the moment of its save. Where none was saved, a refresh does nothing.
        return (after == null
                        ? cluster.refresh(indices.alerts())
                        : Uni.createFrom().voidItem())
                .chain(indices::alertFormat)
                .chain(format -> format == AlertFormat.RAW_TEXT
                        ? byRawText(article, audience, after)
                        : byTerms(article, known, audience, after));
    }

    private Uni<Page> byRawText(Article article, Audience audience, @Nullable String after) {
        JsonNode query = PercolateQuery.of(AlertFormat.RAW_TEXT, RawText.write(ArticleText.of(article)));
        return cluster.search(
                        indices.alerts(),
                        search(
                                        SearchJson.filter(List.of(query, created(audience)), List.of()),
                                        article,
                                        audience,
                                        after)
                                .set("aggs", routes()))
                .map(answer -> page(answer.path("aggregations")));
    }

    /**
     * Each term that is sent is looked up in each segment, so it sends what alerts are known to need. The same search says
     * if one needs more, and is then made again.
     */
    private Uni<Page> byTerms(Article article, Needs sent, Audience audience, @Nullable String after) {
        return (sent.hasLists() ? lists.all() : Uni.createFrom().item(Lists.NONE))
                .chain(loaded -> byTerms(article, sent, loaded, audience, after));
    }

    private Uni<Page> byTerms(Article article, Needs sent, Lists loaded, Audience audience, @Nullable String after) {
        JsonNode matching = PercolateQuery.of(analysis.terms(article), sent, loaded);
        if (audience.createdBy() != null) {
            List<JsonNode> reached = new ArrayList<>(List.of(created(audience)));
            if (audience.fieldsBefore() != null) {
                ArticleTerms before = analysis.terms(ArticleText.of(article).with(audience.fieldsBefore()));
                reached.add(SearchJson.not(PercolateQuery.of(before, sent, loaded)));
            }
            matching = SearchJson.filter(List.of(matching, SearchJson.any(reached)), List.of());
        }
        ObjectNode search = search(
                SearchJson.any(List.of(PercolateQuery.needingMoreThan(sent), matching)), article, audience, after);
        ObjectNode aggregations = search.putObject("aggs");
        aggregations.set("needs", values(Needs.FIELD, Needs.ALL.names().size()));
        aggregations
                .putObject("served")
                .<ObjectNode>set("filter", SearchJson.not(PercolateQuery.needingMoreThan(sent)))
                .set("aggs", routes());
        return cluster.search(indices.alerts(), search).chain(answer -> {
            List<String> needed = keys(answer.at("/aggregations/needs"));
            if (sent.names().containsAll(needed)) {
                return Uni.createFrom().item(page(answer.at("/aggregations/served")));
            }
            Needs more = sent.with(needed.stream());
            known = more;
            return byTerms(article, more, audience, after);
        });
    }

    private static JsonNode created(Audience audience) {
        return audience.createdBy() == null
                ? SearchJson.object("match_all", SearchJson.object())
                : SearchJson.range("createdAt", "lte", audience.createdBy());
    }

    private static ObjectNode search(JsonNode percolate, Article article, Audience audience, @Nullable String after) {
        List<JsonNode> all = new ArrayList<>(List.of(percolate));

        if (after != null) {
            all.add(SearchJson.object(
                    "range", SearchJson.object("route", SearchJson.object().put("gt", after))));
        }
        JsonNode saturated = SearchJson.filter(
                List.of(
                        SearchJson.range("skipUntil", "gt", audience.now()),
                        SearchJson.range("skipFrom", "lte", audience.alertedAt())),
                List.of());
        return SearchJson.object(
                        "query",
                        PublicationField.within(article.publication(), SearchJson.filter(all, List.of(saturated))))
                .put("size", 0)
                .put("track_total_hits", false);
    }

    private static JsonNode routes() {
        return SearchJson.object("routes", values("route", PAGE));
    }

    /** An aggregation of a field's first values. */
    private static JsonNode values(String field, int size) {
        return SearchJson.object(
                "terms",
                SearchJson.object()
                        .put("field", field)
                        .put("size", size)
                        .put("shard_size", size)
                        // The other way builds global ordinals over all alerts after every edit of one.
                        .put("execution_hint", "map")
                        .set("order", SearchJson.object().put("_key", "asc")));
    }

    private static Page page(JsonNode aggregations) {
        return new Page(keys(aggregations.path("routes")));
    }

    private static List<String> keys(JsonNode aggregation) {
        return aggregation
                .path("buckets")
                .valueStream()
                .map(bucket -> bucket.path("key").asText())
                .toList();
    }
}
