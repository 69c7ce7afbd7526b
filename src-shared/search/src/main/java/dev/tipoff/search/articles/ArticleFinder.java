package dev.tipoff.search.articles;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.flow.Each;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.SearchJson;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Finds the articles that an id or a URL names, also those that are retracted or have expired. */
@Singleton
public class ArticleFinder {

    /**
     * @param articles several where they share a URL
     * @param complete false if there may be one among those that {@link ArticleUpkeep#analyseAgain} has yet to reach
     */
    public record Named(List<StoredArticle> articles, boolean complete) {}

    private static final int MOST_ARTICLES = 5;
    private static final int MOST_WITHOUT_KEYS = 5000;

    private final Elasticsearch cluster;
    private final Indices indices;
    private final ArticleIndex index;

    public ArticleFinder(Elasticsearch cluster, Indices indices, ArticleIndex index) {
        this.cluster = cluster;
        this.indices = indices;
        this.index = index;
    }

    public Uni<Named> find(String idOrUrl) {
        List<String> keys = UrlKeys.of(idOrUrl);
        return load(List.of(idOrUrl), true)
                .chain(byId -> byId.articles().isEmpty() && !keys.isEmpty()
                        // The percolator may have stored it within the last second.
                        ? index.refresh().chain(() -> byUrl(keys))
                        : Uni.createFrom().item(byId));
    }

    private Uni<Named> byUrl(List<String> keys) {
        return Each.map(keys, 2, key -> newest(SearchJson.term("urlKeys", key), MOST_ARTICLES))
                .chain(byKey -> byKey.stream()
                        .filter(found -> !found.isEmpty())
                        .findFirst()
                        .map(found -> load(ids(found), true))
                        .orElseGet(() -> amongThoseWithoutKeys(keys)));
    }

    private Uni<Named> amongThoseWithoutKeys(List<String> keys) {
        return newest(ArticleDocument.withoutUrlKeys(), MOST_WITHOUT_KEYS)
                .chain(all -> load(
                        ids(all.stream()
                                .filter(source -> UrlKeys.of(
                                                source.at("/card/url").textValue())
                                        .stream()
                                        .anyMatch(keys::contains))
                                .limit(MOST_ARTICLES)
                                .toList()),
                        all.size() < MOST_WITHOUT_KEYS));
    }

    private Uni<List<JsonNode>> newest(JsonNode query, int size) {
        ObjectNode search = SearchJson.object("query", query).put("size", size).put("track_total_hits", false);
        search.set("_source", SearchJson.strings(List.of("id", "card.url")));
        search.putArray("sort").addObject().put("receivedAt", "desc");
        return cluster.search(indices.articles(), search)
                .map(answer ->
                        SearchJson.hits(answer).map(hit -> hit.path("_source")).toList());
    }

    private Uni<Named> load(List<String> articleIds, boolean complete) {
        return Each.map(articleIds, MOST_ARTICLES, index::find)
                .map(found -> new Named(
                        found.stream()
                                .flatMap(Optional::stream)
                                .map(stored -> stored.value())
                                .toList(),
                        complete));
    }

    private static List<String> ids(List<JsonNode> sources) {
        return sources.stream().map(source -> source.path("id").asText()).toList();
    }
}
