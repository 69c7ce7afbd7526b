package dev.tipoff.notifier.api.seen;

import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.notifier.seen.Badge;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Path("/api/subscribers/{id}/badge")
public class BadgeResource {

    private final Badge badge;

    BadgeResource(Badge badge) {
        this.badge = badge;
    }

    @GET
    @Operation(operationId = "getBadge", summary = "Count what is unread")
    public Uni<Badge.Answer> get(
            @PathParam("id") String id,
            @QueryParam("mode") @Schema(enumeration = {"count", "presence", "exact"}) @Nullable String mode) {
        return badge.of(AlertJson.subscriberId(id), mode);
    }

    @DELETE
    @Operation(operationId = "clearBadge", summary = "Mark everything as read")
    public Uni<Void> clear(@PathParam("id") String id) {
        return badge.clear(AlertJson.subscriberId(id));
    }
}
