package dev.tipoff.search.articles;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.core.match.AnalysedArticle;
import dev.tipoff.search.analysis.Analysis;
import dev.tipoff.search.analysis.RawText;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Loads and analyses a stored article once, for the many readers who hear of it at about the same time. */
@Singleton
// The class of a Caffeine cache with weights and expiry after access, which Quarkus does not register.
@RegisterForReflection(classNames = "com.github.benmanes.caffeine.cache.SSMWA")
public class ArticleTexts {

    private record Version(String key, long sequence, String contentHash) {}

    /** In characters of text. Their terms take about 30 bytes for each. */
    private static final int CAPACITY = 500_000;

    /** What an entry costs besides. */
    private static final int OVERHEAD = 100;

    private final Elasticsearch cluster;
    private final Indices indices;
    private final Analysis analysis;
    private final AsyncCache<Version, AnalysedArticle> analysed = Caffeine.newBuilder()
            .maximumWeight(CAPACITY)
            .<Version, AnalysedArticle>weigher(
                    (version, article) -> Math.min(OVERHEAD + article.text().length(), CAPACITY * 3 / 4))
            .expireAfterAccess(Duration.ofMinutes(1))
            .buildAsync();

    public ArticleTexts(Elasticsearch cluster, Indices indices, Analysis analysis) {
        this.cluster = cluster;
        this.indices = indices;
        this.analysis = analysis;
    }

    /** As it is this moment. One that is retracted or has expired has no text. */
    public Uni<Optional<AnalysedArticle>> find(String articleId) {
        return source(ArticleDocument.key(articleId))
                .map(source ->
                        Optional.of(source).filter(found -> found.has("text")).map(this::analyse));
    }

    /**
     * The text of a hit, or of a later version. It is empty if the article has been retracted since.
     *
     * @param hit with its {@code _seq_no} and its {@code state.contentHash}
     */
    public Uni<AnalysedArticle> of(JsonNode hit) {
        Version version = new Version(
                hit.path("_id").asText(),
                hit.path("_seq_no").asLong(),
                hit.at("/_source/state/contentHash").asText());
        return Uni.createFrom()
                .completionStage(() -> analysed.get(
                                version,
                                (any, executor) ->
                                        source(version.key()).map(this::analyse).subscribeAsCompletionStage())
                        .copy());
    }

    private Uni<JsonNode> source(String key) {
        return cluster.get(indices.articles(), List.of(key), RawText.FIELDS)
                .map(documents -> documents.get(0).path("_source"));
    }

    private AnalysedArticle analyse(JsonNode source) {
        return analysis.analyse(RawText.read(source));
    }
}
