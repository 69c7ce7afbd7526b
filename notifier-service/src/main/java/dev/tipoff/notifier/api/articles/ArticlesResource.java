package dev.tipoff.notifier.api.articles;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.article.NewsItem;
import dev.tipoff.core.article.Retraction;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.BulkAnswer;
import dev.tipoff.notifier.http.Items;
import dev.tipoff.notifier.http.Problem;
import dev.tipoff.notifier.http.ProblemException;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestResponse;

@Path("/api/articles")
public class ArticlesResource {

    private final Bodies bodies;
    private final ArticleJson json;
    private final KafkaPublisher publisher;

    ArticlesResource(Bodies bodies, ArticleJson json, KafkaPublisher publisher) {
        this.bodies = bodies;
        this.json = json;
        this.publisher = publisher;
    }

    @POST
    @Operation(operationId = "publishArticles", summary = "Publish, edit or retract one article or many")
    @RequestBody(content = @Content(mediaType = Items.LINES, schema = @Schema(implementation = ArticleInput.class)))
    @APIResponse(
            responseCode = "202",
            description = "Kafka has them",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = BulkAnswer.class)))
    public Uni<RestResponse<BulkAnswer>> publish(@Context HttpServerRequest request) {
        return bodies.items(request)
                .chain(items -> items instanceof Items.Many many
                        ? BulkAnswer.of(
                                many, json::read, batch -> send(batch).replaceWith(BulkAnswer.allAccepted(batch)))
                        : send(List.of(json.read(((Items.One) items).json()))).replaceWith(BulkAnswer.ONE))
                .onFailure(OverLimit.class)
                .transform(over -> new ProblemException(Problem.Kind.TOO_LARGE, String.valueOf(over.getMessage())))
                .map(RestResponse::accepted);
    }

    @DELETE
    @Path("/{id}")
    @Operation(operationId = "retractArticle", summary = "Retract an article")
    @APIResponse(
            responseCode = "202",
            description = "Kafka has the retraction",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = BulkAnswer.class)))
    public Uni<RestResponse<BulkAnswer>> retract(@PathParam("id") String id) {
        return send(List.of(Retraction.of(ArticleJson.id(id)))).replaceWith(RestResponse.accepted(BulkAnswer.ONE));
    }

    private Uni<Void> send(List<NewsItem> items) {
        return publisher.promptly(Each.run(items, items.size(), publisher::publish));
    }
}
