package dev.tipoff.notifier.api.articles;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.article.NewsItem;
import dev.tipoff.core.article.Retraction;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.BulkAnswer;
import dev.tipoff.notifier.http.Items;
import dev.tipoff.notifier.http.Problem;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.search.articles.ArticleIndex;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/api/articles")
public class ArticlesResource {

    private final Bodies bodies;
    private final ArticleJson json;
    private final KafkaPublisher publisher;
    private final ArticleIndex stored;

    ArticlesResource(Bodies bodies, ArticleJson json, KafkaPublisher publisher, ArticleIndex stored) {
        this.stored = stored;
        this.bodies = bodies;
        this.json = json;
        this.publisher = publisher;
    }

    @POST
    @RolesAllowed(Scopes.ARTICLES_WRITE)
    @Operation(operationId = "publishArticles", summary = "Publish, edit or retract one article or many")
    @RequestBody(content = @Content(mediaType = Items.LINES, schema = @Schema(implementation = ArticleInput.class)))
    @APIResponse(
            responseCode = "202",
            description = "Kafka has them",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = BulkAnswer.class)))
    public Uni<RestResponse<BulkAnswer>> publish(@Context RoutingContext context) {
        Caller caller = Caller.of(context);
        return bodies.items(context.request())
                .chain(items -> items instanceof Items.Many many
                        ? BulkAnswer.of(many, json::read, batch -> send(batch, caller))
                        : sendOne(json.read(((Items.One) items).json()), caller))
                .onFailure(OverLimit.class)
                .transform(over -> new ProblemException(Problem.Kind.TOO_LARGE, String.valueOf(over.getMessage())))
                .map(RestResponse::accepted);
    }

    @DELETE
    @Path("/{id}")
    @RolesAllowed(Scopes.ARTICLES_WRITE)
    @Operation(operationId = "retractArticle", summary = "Retract an article")
    @APIResponse(
            responseCode = "202",
            description = "Kafka has the retraction",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = BulkAnswer.class)))
    public Uni<RestResponse<BulkAnswer>> retract(@PathParam("id") String id, @Context RoutingContext context) {
        return sendOne(Retraction.of(ArticleJson.id(id)), Caller.of(context)).map(RestResponse::accepted);
    }

    private Uni<BulkAnswer> sendOne(NewsItem item, Caller caller) {
        return send(List.of(item), caller).map(outcomes -> {
            if (outcomes.get(0) instanceof BulkAnswer.Refused refused) {
                throw refused.cause();
            }
            return BulkAnswer.ONE;
        });
    }

    /** Ids are the whole install's, so a caller who is kept to some publications must not reach another's article by its id. */
    private Uni<List<BulkAnswer.Outcome>> send(List<NewsItem> items, Caller caller) {
        Uni<Map<String, Publication>> owners = caller.reach().isAll()
                ? Uni.createFrom().item(Map.of())
                : stored.publications(items.stream().map(NewsItem::id).toList());
        return owners.chain(byId -> {
            List<BulkAnswer.Outcome> outcomes = items.stream()
                    .map(item -> judge(item, byId.get(item.id()), caller))
                    .toList();
            List<NewsItem> taken = IntStream.range(0, items.size())
                    .filter(i -> outcomes.get(i) instanceof BulkAnswer.Taken)
                    .mapToObj(items::get)
                    .toList();
            return publisher
                    .promptly(Each.run(taken, items.size(), publisher::publish))
                    .replaceWith(outcomes);
        });
    }

    private static BulkAnswer.Outcome judge(NewsItem item, @Nullable Publication owner, Caller caller) {
        try {
            if (item instanceof Article article) {
                caller.require(article.publication());
            }
            if (owner != null) {
                caller.require(owner);
            }
            return new BulkAnswer.Taken(List.of());
        } catch (ProblemException forbidden) {
            return new BulkAnswer.Refused(forbidden);
        }
    }
}
