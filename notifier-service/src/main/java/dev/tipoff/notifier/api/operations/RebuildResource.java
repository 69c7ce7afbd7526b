package dev.tipoff.notifier.api.operations;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.tipoff.delivery.alerts.AlertIndexRepair;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.search.alerts.AlertRebuild;
import dev.tipoff.search.alerts.RebuildStatus;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestResponse;

@Path("/api/alert-index/rebuild")
public class RebuildResource {
    private final AlertRebuild rebuild;
    private final AlertIndexRepair repair;

    RebuildResource(AlertRebuild rebuild, AlertIndexRepair repair) {
        this.rebuild = rebuild;
        this.repair = repair;
    }

    @GET
    @RolesAllowed(Scopes.OPERATIONS_READ)
    @Operation(operationId = "getRebuild", summary = "Show where the latest rebuild stands")
    public Uni<RebuildStatus> status() {
        return rebuild.status();
    }

    @POST
    @RolesAllowed(Scopes.OPERATIONS_WRITE)
    @Operation(
            operationId = "rebuildAlertIndex",
            summary = "Start a rebuild of the alert index, unless one is under way")
    @APIResponse(
            responseCode = "202",
            description = "The rebuild",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = RebuildStatus.class)))
    public Uni<RestResponse<RebuildStatus>> start() {
        return repair.rebuild().map(RestResponse::accepted);
    }
}
