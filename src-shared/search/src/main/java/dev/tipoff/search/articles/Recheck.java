package dev.tipoff.search.articles;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.Coalescer;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.match.AnalysedArticle;
import dev.tipoff.core.query.ParsedQuery;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tries an article as it is now on the alerts that once matched it, and highlights it for each. It needs no refresh of
 * the article index, and the readers of one article share a single fetch.
 */
@Singleton
public class Recheck {

    public sealed interface Result {}

    public record Retracted() implements Result {}

    /** @param byAlert an excerpt for each of the alerts that still match */
    public record Published(Map<String, Excerpt> byAlert) implements Result {}

    private static final String FIELDS = "id,date,card,state,expiredAt";

    private final ArticleTexts texts;
    private final Coalescer<String, JsonNode> documents;

    public Recheck(Elasticsearch cluster, Indices indices, ArticleTexts texts) {
        this.texts = texts;
        this.documents = new Coalescer<>(
                2,
                200,
                key -> key,
                same -> cluster.get(indices.articles(), same.subList(0, 1), FIELDS)
                        .map(found -> Collections.nCopies(same.size(), found.get(0))));
    }

    public Uni<Result> of(String articleId, List<Alert> alerts) {
        return documents.ask(ArticleDocument.key(articleId)).chain(document -> {
            JsonNode source = document.path("_source");
            if (!source.isObject()) {
                throw new BadInput("The article " + articleId + " is not in the index.");
            }
            if (ArticleDocument.state(source).retracted()) {
                return Uni.createFrom().item(new Retracted());
            }
            if (source.has("expiredAt")) {
                throw new BadInput("The article " + articleId + " has expired (tipoff.articles.retention).");
            }
            // Every article has a title, so one without it has lost its text since the first look.
            return texts.of(document)
                    .chain(text -> text.text().title().isEmpty()
                            ? of(articleId, alerts)
                            : Uni.createFrom().item(judge(source, text, alerts)));
        });
    }

    private static Result judge(JsonNode source, AnalysedArticle text, List<Alert> alerts) {
        Map<String, Excerpt> byAlert = new HashMap<>();
        for (Alert alert : alerts) {
            ParsedQuery query = alert.parse();
            if (text.matches(query)) {
                byAlert.put(alert.id(), ArticleDocument.excerpt(source, text.snippet(query)));
            }
        }
        return new Published(byAlert);
    }
}
