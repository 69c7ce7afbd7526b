package dev.tipoff.notifier.api.alerts;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.notifier.alerts.Queries;
import dev.tipoff.notifier.alerts.QueryTrials;
import dev.tipoff.notifier.api.articles.ArticleInput;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.RequestLanguage;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import java.util.Optional;
import java.util.function.Function;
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
            @Nullable String publication,
            @Nullable ArticleInput article) {}

    private static final int RECENT = 10;

    private final Bodies bodies;
    private final Queries queries;
    private final ArticleJson articleJson;
    private final QueryTrials trials;
    private final Publications publications;
    private final RequestLanguage language;

    PreviewResource(
            Bodies bodies,
            Queries queries,
            ArticleJson articleJson,
            QueryTrials trials,
            Publications publications,
            RequestLanguage language) {
        this.language = language;
        this.publications = publications;
        this.bodies = bodies;
        this.queries = queries;
        this.articleJson = articleJson;
        this.trials = trials;
    }

    @POST
    @RolesAllowed(Scopes.ARTICLES_READ)
    @Operation(operationId = "preview", summary = "Try a query on one article, or on the recent ones")
    @RequestBody(
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = PreviewRequest.class)))
    public Uni<PreviewView> preview(@Context RoutingContext context) {
        Function<Message, String> say = language.of(context.request());
        return bodies.json(context.request()).chain(json -> {
            Fields fields = new Fields("A preview request", json);
            Optional<Article> article =
                    Optional.ofNullable(fields.get("article")).flatMap(this::read);
            // Where the request and its article do not both name one, they are of the same.
            Publication publication = Caller.of(context)
                    .require(publications
                            .given(fields)
                            .or(() -> article.map(Article::publication))
                            .orElse(Publication.DEFAULT));
            QueryText text =
                    queries.today(requireNonNullElse(fields.raw("query"), ""), AlertJson.language(fields), publication);
            JsonNode given = fields.get("article");
            return given == null
                    ? trials.onRecent(text, Queries.Access.ALL_LISTS, RECENT)
                            .map(trial -> PreviewView.ofRecent(trial, say))
                    : trials.onArticle(
                                    text,
                                    article.map(each -> new Fields("An article", given).get("publication") == null
                                            ? each.as(each.id(), each.silent(), publication)
                                            : each))
                            .map(trial -> PreviewView.ofArticle(trial, say));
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
