package dev.tipoff.search.articles;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleState;
import dev.tipoff.core.article.NewsItem;
import dev.tipoff.core.flow.Coalescer;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.search.analysis.Analysis;
import dev.tipoff.search.analysis.PublicationField;
import dev.tipoff.search.client.Bulk;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.search.client.Stored;
import dev.tipoff.search.client.WriteResult;
import dev.tipoff.text.OneLine;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps the latest version of each article. {@link ArticleSearch} finds them. */
@Singleton
public class ArticleIndex {

    private final Elasticsearch cluster;
    private final Indices indices;
    private final Coalescer<Bulk.Write, WriteResult> writes;
    private final Analysis analysis;

    public ArticleIndex(Elasticsearch cluster, Indices indices, Analysis analysis) {
        this.analysis = analysis;
        this.cluster = cluster;
        this.indices = indices;
        // Writes that share a call share one fsync.
        this.writes =
                new Coalescer<>(1, 32, write -> "", batch -> Bulk.write(cluster, indices.articles(), batch, false));
    }

    /** The article as it is this moment, also if it is retracted or has expired. */
    public Uni<Optional<Stored<StoredArticle>>> find(String articleId) {
        return cluster.get(indices.articles(), List.of(ArticleDocument.key(articleId)), ArticleDocument.WITHOUT_TEXT)
                .map(documents -> documents.stream()
                        .filter(document -> document.path("found").asBoolean())
                        .map(document -> Stored.of(ArticleDocument.stored(document.path("_source")), document))
                        .findFirst());
    }

    /** Which of these articles are retracted, this moment. */
    public Uni<Set<String>> retracted(Collection<String> articleIds) {
        return cluster.get(
                        indices.articles(),
                        articleIds.stream().map(ArticleDocument::key).toList(),
                        "id,state.retracted")
                .map(documents -> documents.stream()
                        .filter(document ->
                                document.at("/_source/state/retracted").asBoolean())
                        .map(document -> document.at("/_source/id").asText())
                        .collect(Collectors.toSet()));
    }

    /**
     * @param replaces the revision that was read, or nothing where the article is taken to be new
     * @return false if that is not how things stand any more
     */
    public Uni<Boolean> write(NewsItem item, ArticleState state, Stored.@Nullable Revision replaces) {
        return write(item, state, replaces, null);
    }

    /** As {@link #write}, and the article's earlier URLs go on finding it. */
    public Uni<Boolean> replace(Stored<StoredArticle> before, NewsItem item, ArticleState state) {
        return write(item, state, before.revision(), before.value());
    }

    private Uni<Boolean> write(
            NewsItem item, ArticleState state, Stored.@Nullable Revision replaces, @Nullable StoredArticle before) {
        JsonNode document = ArticleDocument.of(
                item.id(), item instanceof Article article ? article : null, state, before, analysis);
        return writes.ask(new Bulk.Write(ArticleDocument.key(item.id()), replaces, document))
                .map(WriteResult::orThrow);
    }

    /** By the articles' ids. A retracted or expired article has none. */
    public Uni<Map<String, String>> titles(Collection<String> articleIds) {
        return cluster.get(
                        indices.articles(),
                        articleIds.stream().map(ArticleDocument::key).distinct().toList(),
                        "id,card.title")
                .map(documents -> documents.stream()
                        .map(document -> document.path("_source"))
                        .filter(source -> source.has("card"))
                        .collect(Collectors.toMap(
                                source -> source.path("id").asText(),
                                source -> OneLine.of(source.at("/card/title").asText(), 120))));
    }

    /** By the articles' ids. One that has never come in has none. */
    public Uni<Map<String, Publication>> publications(Collection<String> articleIds) {
        return cluster.get(
                        indices.articles(),
                        articleIds.stream().map(ArticleDocument::key).distinct().toList(),
                        "id,publication,state.firstReceipt")
                .map(documents -> documents.stream()
                        .map(document -> document.path("_source"))
                        .filter(source -> source.at("/state/firstReceipt").isObject())
                        .collect(Collectors.toMap(source -> source.path("id").asText(), PublicationField::read)));
    }

    /** How many articles first came in from this time on, and stand. */
    public Uni<Long> receivedSince(Instant from) {
        return cluster.count(indices.articles(), SearchJson.range("receivedAt", "gte", from));
    }

    /** Makes every write so far visible to searches. */
    public Uni<Void> refresh() {
        return cluster.refresh(indices.articles());
    }
}
