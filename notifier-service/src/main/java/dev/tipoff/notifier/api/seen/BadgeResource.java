package dev.tipoff.notifier.api.seen;

import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.seen.Badge;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Path("/api/subscribers/{id}/badge")
public class BadgeResource {

    private final Badge badge;
    private final Publications publications;

    BadgeResource(Badge badge, Publications publications) {
        this.publications = publications;
        this.badge = badge;
    }

    @GET
    @RolesAllowed(Scopes.SEEN_READ)
    @Operation(operationId = "getBadge", summary = "Count what is unread")
    public Uni<Badge.Answer> get(
            @PathParam("id") String id,
            @QueryParam("mode") @Schema(enumeration = {"count", "presence", "exact"}) @Nullable String mode,
            @QueryParam("publication") @Nullable String publication,
            @Context RoutingContext context) {
        return badge.of(AlertJson.subscriberId(id), Caller.of(context).within(publications.given(publication)), mode);
    }

    @DELETE
    @RolesAllowed(Scopes.SEEN_WRITE)
    @Operation(operationId = "clearBadge", summary = "Mark everything as read")
    public Uni<Void> clear(
            @PathParam("id") String id,
            @QueryParam("publication") @Nullable String publication,
            @Context RoutingContext context) {
        return badge.clear(AlertJson.subscriberId(id), Caller.of(context).within(publications.given(publication)));
    }
}
