package dev.tipoff.search.articles;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.core.flow.Coalescer;
import dev.tipoff.core.flow.Each;
import dev.tipoff.search.analysis.Analysis;
import dev.tipoff.search.analysis.RawText;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.Stored;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Loads and analyses each revision of a stored article once, for all the readers who hear of it. */
@Singleton
// The class of a Caffeine cache with weights and expiry after access, which Quarkus does not register.
@RegisterForReflection(classNames = "com.github.benmanes.caffeine.cache.SSMWA")
public class ArticleTexts {
    private static final String FIELDS = RawText.FIELDS + ",id,date,card,state.retracted,expiredAt";

    /** What an analysed article takes in memory. Its positions, where a query asks for them, are about half. */
    private static final int BYTES_A_CHARACTER = 12;

    private static final int BYTES_BESIDES = 3000;
    private static final long MOST_BYTES = 256L * 1024 * 1024;

    /** Each may have half a megabyte of text. */
    private static final int TEXTS_AT_ONCE = 8;

    private final Elasticsearch cluster;
    private final Indices indices;
    private final Analysis analysis;
    private final Coalescer<Collection<String>, List<JsonNode>> revisions;
    private final Coalescer<String, JsonNode> documents;
    private final AsyncCache<Stored<String>, LoadedArticle> loaded = Caffeine.newBuilder()
            .maximumWeight(Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / 4))
            .<Stored<String>, LoadedArticle>weigher((revision, article) -> BYTES_BESIDES
                    + (article instanceof LoadedArticle.Published published
                            ? BYTES_A_CHARACTER * published.text().text().length()
                            : 0))
            .expireAfterAccess(Duration.ofMinutes(5))
            .buildAsync();

    public ArticleTexts(Elasticsearch cluster, Indices indices, Analysis analysis) {
        this.cluster = cluster;
        this.indices = indices;
        this.analysis = analysis;
        this.revisions = new Coalescer<>(2, 100, keys -> "", this::readRevisions);
        this.documents =
                new Coalescer<>(2, TEXTS_AT_ONCE, key -> "", keys -> cluster.get(indices.articles(), keys, FIELDS));
    }

    /** As it is this moment, refreshed or not. */
    public Uni<LoadedArticle> current(String articleId) {
        return revisions.ask(List.of(ArticleDocument.key(articleId))).chain(found -> of(found.get(0)));
    }

    /** What a function makes of each of these articles that has a text, in their order. */
    public <T> Uni<List<T>> map(Collection<String> articleIds, Function<LoadedArticle.Published, T> use) {
        return current(
                        articleIds.stream().map(ArticleDocument::key).toList(),
                        article -> article instanceof LoadedArticle.Published published
                                ? Optional.of(use.apply(published))
                                : Optional.<T>empty())
                .map(all -> all.stream().flatMap(Optional::stream).toList());
    }

    /** The same for a few, by the keys of their documents. Each is let go once it has been used. */
    <T> Uni<List<T>> current(Collection<String> keys, Function<LoadedArticle, T> use) {
        if (keys.isEmpty()) {
            return Uni.createFrom().item(List.of());
        }
        return revisions
                .ask(keys)
                .chain(found ->
                        Each.map(found, TEXTS_AT_ONCE, revision -> of(revision).map(use)));
    }

    /**
     * That revision of an article, or a later one.
     *
     * @param hit with its {@code _seq_no} and {@code _primary_term}
     */
    Uni<LoadedArticle> of(JsonNode hit) {
        if (!hit.has("_seq_no")) {
            return Uni.createFrom().item(LoadedArticle.Absent.UNKNOWN);
        }
        Stored<String> revision = Stored.of(hit.path("_id").asText(), hit);
        return Uni.createFrom()
                .completionStage(() -> loaded.get(
                                revision,
                                (any, executor) -> documents
                                        .ask(revision.value())
                                        .map(document -> read(document.path("_source")))
                                        .subscribeAsCompletionStage())
                        .copy());
    }

    private Uni<List<List<JsonNode>>> readRevisions(List<Collection<String>> requests) {
        return cluster.revisions(
                        indices.articles(),
                        requests.stream().flatMap(Collection::stream).collect(Collectors.toSet()))
                .map(found -> {
                    Map<String, JsonNode> byKey = found.stream()
                            .collect(Collectors.toMap(
                                    document -> document.path("_id").asText(), document -> document));
                    return requests.stream()
                            .map(keys -> keys.stream().map(byKey::get).toList())
                            .toList();
                });
    }

    private LoadedArticle read(JsonNode source) {
        if (source.at("/state/retracted").asBoolean()) {
            return LoadedArticle.Absent.RETRACTED;
        }
        if (!source.has("text")) {
            return source.has("expiredAt") ? LoadedArticle.Absent.EXPIRED : LoadedArticle.Absent.UNKNOWN;
        }
        return ArticleDocument.published(source, analysis.analyse(RawText.read(source)));
    }
}
