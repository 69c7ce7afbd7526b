package dev.tipoff.notifier.api.subscribers;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.http.Listing;
import dev.tipoff.notifier.seen.OpenMatches;
import dev.tipoff.store.history.History;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeSubject;
import dev.tipoff.store.seen.SeenSets;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Path("/api/subscribers/{id}/deliveries")
public class DeliveriesResource {

    @RegisterForReflection
    @Schema(name = "Delivery")
    public record DeliveryView(
            Instant at,

            @Schema(enumeration = {"sent", "held", "deferred", "failed"})
            String status,

            String reason,
            String destination,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String publication,

            String frequency,
            List<String> articleIds,
            List<String> alertIds,
            String detail) {

        static DeliveryView of(History.Delivery delivery) {
            OutcomeSubject subject = delivery.subject();
            return new DeliveryView(
                    delivery.at(),
                    delivery.outcome().status(),
                    delivery.outcome().reason(),
                    subject.destination().kind().label(),
                    subject.destination().publication().stored(),
                    subject.frequency().label(),
                    subject.articleIds(),
                    subject.alertIds(),
                    delivery.detail());
        }
    }

    private final History history;
    private final SeenSets seenSets;
    private final OpenMatches openMatches;

    DeliveriesResource(History history, SeenSets seenSets, OpenMatches openMatches) {
        this.history = history;
        this.seenSets = seenSets;
        this.openMatches = openMatches;
    }

    @GET
    @RolesAllowed(Scopes.SUBSCRIBERS_READ)
    @Operation(operationId = "listDeliveries", summary = "List what was sent, held back or failed, newest first")
    public Uni<Listing<DeliveryView>> list(
            @PathParam("id") String id,
            @QueryParam("articleId") @Nullable String articleId,
            @QueryParam("after") @Nullable String after,
            @QueryParam("limit") @Schema(type = SchemaType.INTEGER, minimum = "1", maximum = "1000") @Nullable
                    String limit,
            @Context RoutingContext context) {
        PublicationSet within = Caller.of(context).reach();
        int size = Listing.limit(limit);
        DeliveryCursor place = DeliveryCursor.after(after);
        return history.page(
                        AlertJson.subscriberId(id),
                        articleId == null ? null : ArticleJson.id(articleId),
                        place.at(),
                        place.event(),
                        size + 1)
                .chain(found -> found.isEmpty() && articleId != null && place.equals(DeliveryCursor.START)
                        ? awaited(AlertJson.subscriberId(id), ArticleJson.id(articleId))
                        : Uni.createFrom().item(found))
                .map(found -> Listing.of(found, size, DeliveryCursor::of))
                .map(page -> page.with(page.items().stream()
                        .filter(each -> each.isWithin(within))
                        .map(DeliveryView::of)
                        .toList()));
    }

    /** A match in an open window has no history yet, so it is looked for. */
    private Uni<List<History.Delivery>> awaited(String subscriberId, String articleId) {
        return seenSets.of(subscriberId)
                .chain(seen ->
                        openMatches.of(subscriberId, seen.waitsAlone(), PublicationSet.ALL, any -> Instant.EPOCH))
                .map(open -> open.stream()
                        .filter(each -> each.articleIds().contains(articleId))
                        .min(Comparator.comparing(each -> each.span().until()))
                        .map(each -> new History.Delivery(
                                each.span().since(),
                                "",
                                Outcome.AWAITING_DIGEST,
                                new OutcomeSubject(
                                        subscriberId,
                                        each.alert().schedule().frequency(),
                                        List.of(articleId),
                                        List.of(each.alert().id()),
                                        each.alert().destination()),
                                "The window ends at " + each.span().until() + "."))
                        .stream()
                        .toList());
    }
}
