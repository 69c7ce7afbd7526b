package dev.tipoff.search.percolate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.query.Query;
import dev.tipoff.search.alerts.Route;
import dev.tipoff.search.articles.ArticleDocument;
import dev.tipoff.search.articles.QueryCompiler;
import dev.tipoff.search.client.Bulk;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.SearchJson;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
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
     */
    public record Audience(@Nullable Instant createdBy, Instant alertedAt, Instant now) {}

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

    public Percolator(Elasticsearch cluster, Indices indices) {
        this.cluster = cluster;
        this.indices = indices;
    }

    /**
     * One page of the matches, ordered by subscriber. They are collected by an aggregation: fetching them as hits would
     * have Elasticsearch parse and run every matching query a second time.
     */
    public Uni<Page> match(Article article, Audience audience, @Nullable String after) {
        List<JsonNode> all = new ArrayList<>(List.of(percolate(ArticleDocument.searchable(article))));
        if (audience.createdBy() != null) {
            all.add(SearchJson.range("createdAt", "lte", audience.createdBy()));
        }
        if (after != null) {
            all.add(SearchJson.object(
                    "range", SearchJson.object("route", SearchJson.object().put("gt", after))));
        }
        JsonNode saturated = SearchJson.filter(
                List.of(
                        SearchJson.range("skipUntil", "gt", audience.now()),
                        SearchJson.range("skipFrom", "lte", audience.alertedAt())),
                List.of());
        ObjectNode search = SearchJson.object("query", SearchJson.filter(all, List.of(saturated)))
                .put("size", 0)
                .put("track_total_hits", false);
        search.putObject("aggs")
                .putObject("routes")
                .putObject("terms")
                .put("field", "route")
                .put("size", PAGE)
                .put("shard_size", PAGE)
                // The other way builds global ordinals over all alerts after every edit of one.
                .put("execution_hint", "map")
                .set("order", SearchJson.object().put("_key", "asc"));
        return cluster.search(indices.alerts(), search)
                .map(answer -> new Page(answer.at("/aggregations/routes/buckets")
                        .valueStream()
                        .map(bucket -> bucket.path("key").asText())
                        .toList()));
    }

    /** Whether a query matches an article, by the very steps that a saved alert goes through. Neither is kept. */
    public Uni<Boolean> matches(Query query, Article article) {
        String id = UUID.randomUUID().toString();
        Bulk.Write save = new Bulk.Write(id, null, SearchJson.object("query", QueryCompiler.compile(query)));
        JsonNode tried = SearchJson.filter(
                List.of(SearchJson.ids(List.of(id)), percolate(ArticleDocument.searchable(article))), List.of());
        return Bulk.write(cluster, indices.previews(), List.of(save), true)
                .invoke(results -> results.get(0).orThrow())
                .chain(() -> cluster.count(indices.previews(), tried))
                .map(found -> found > 0)
                .eventually(
                        () -> Bulk.write(cluster, indices.previews(), List.of(new Bulk.Write(id, null, null)), false));
    }

    static JsonNode percolate(JsonNode document) {
        return SearchJson.object(
                "percolate", SearchJson.object().put("field", "query").set("document", document));
    }
}
