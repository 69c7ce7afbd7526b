package dev.tipoff.search.percolate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.flow.Coalescer;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.search.articles.ArticleDocument;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.search.articles.Highlights;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.SearchJson;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Tries an article as it is now on the alerts that once matched it, and highlights it for each. It needs no refresh of
 * the article index, and the readers of one article share a single fetch and percolation.
 */
@Singleton
public class Recheck {

    public sealed interface Result {}

    public record Retracted() implements Result {}

    /** @param byAlert an excerpt for each of the alerts that still match, and maybe for other readers' too */
    public record Published(Map<String, Excerpt> byAlert) implements Result {}

    private record Question(String articleId, List<String> alertIds) {}

    private static final int ALERTS_A_SEARCH = 2000;

    private final Elasticsearch cluster;
    private final Indices indices;
    private final Coalescer<Question, Result> questions;

    public Recheck(Elasticsearch cluster, Indices indices) {
        this.cluster = cluster;
        this.indices = indices;
        this.questions = new Coalescer<>(
                2,
                200,
                Question::articleId,
                batch -> answer(batch).map(result -> Collections.nCopies(batch.size(), result)));
    }

    public Uni<Result> of(String articleId, List<String> alertIds) {
        return questions.ask(new Question(articleId, alertIds));
    }

    private Uni<Result> answer(List<Question> batch) {
        String articleId = batch.get(0).articleId();
        List<String> alertIds = batch.stream()
                .flatMap(question -> question.alertIds().stream())
                .distinct()
                .toList();
        return cluster.get(indices.articles(), List.of(ArticleDocument.key(articleId)), "*")
                .chain(documents -> {
                    if (!(documents.get(0).path("_source") instanceof ObjectNode source)) {
                        throw new BadInput("The article " + articleId + " is not in the index.");
                    }
                    if (ArticleDocument.state(source).retracted()) {
                        return Uni.createFrom().item(new Retracted());
                    }
                    if (source.has("expiredAt")) {
                        throw new BadInput("The article " + articleId + " has expired (tipoff.articles.retention).");
                    }
                    JsonNode percolate = Percolator.percolate(source.deepCopy().retain(ArticleDocument.SEARCHABLE));
                    return Each.slice(alertIds, ALERTS_A_SEARCH, slice -> highlight(percolate, slice))
                            .map(hits -> new Published(hits.stream()
                                    .collect(Collectors.toMap(
                                            hit -> hit.path("_id").asText(),
                                            hit -> ArticleDocument.excerpt(source, hit.path("highlight"))))));
                });
    }

    private Uni<List<JsonNode>> highlight(JsonNode percolate, List<String> alertIds) {
        ObjectNode search = SearchJson.object(
                        "query", SearchJson.filter(List.of(SearchJson.ids(alertIds), percolate), List.of()))
                .put("size", alertIds.size())
                .put("track_total_hits", false)
                .put("_source", false)
                .set("highlight", Highlights.request());
        return cluster.search(indices.alerts(), search)
                .map(answer -> SearchJson.hits(answer).toList());
    }
}
