package dev.tipoff.notifier.api.alerts;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.notifier.alerts.Queries;
import dev.tipoff.notifier.alerts.QueryTrials;
import dev.tipoff.notifier.api.articles.ArticleInput;
import dev.tipoff.notifier.http.Bodies;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

@Path("/api/preview")
public class PreviewResource {

    @Schema(name = "PreviewRequest")
    record PreviewRequest(
            String query,
            @Nullable String language,
            @Nullable ArticleInput article) {}

    private static final int RECENT = 10;

    private final Bodies bodies;
    private final Queries queries;
    private final ArticleJson articleJson;
    private final QueryTrials trials;

    PreviewResource(Bodies bodies, Queries queries, ArticleJson articleJson, QueryTrials trials) {
        this.bodies = bodies;
        this.queries = queries;
        this.articleJson = articleJson;
        this.trials = trials;
    }

    @POST
    @Operation(operationId = "preview", summary = "Try a query on one article, or on the recent ones")
    @RequestBody(
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = PreviewRequest.class)))
    public Uni<PreviewView> preview(@Context HttpServerRequest request) {
        return bodies.json(request).chain(json -> {
            Fields fields = new Fields("A preview request", json);
            QueryText text = queries.today(requireNonNullElse(fields.raw("query"), ""), AlertJson.language(fields));
            JsonNode article = fields.get("article");
            return article == null
                    ? trials.onRecent(text, Queries.Access.ALL_LISTS, RECENT).map(PreviewView::ofRecent)
                    : trials.onArticle(text, read(article)).map(PreviewView::ofArticle);
        });
    }

    private Optional<Article> read(JsonNode json) {

        if (json instanceof ObjectNode article && !article.hasNonNull("id")) {
            // Nothing is stored, so an article that is only tried out needs no id.
            article.put("id", "preview");
        }
        return articleJson.read(json) instanceof Article article ? Optional.of(article) : Optional.empty();
    }
}
