package dev.tipoff.notifier.api.operations;

import dev.tipoff.core.input.OverLimit;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.store.hold.Hold;
import dev.tipoff.text.OneLine;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import java.time.Instant;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

@Path("/api/hold")
public class HoldResource {
    @RegisterForReflection
    @Schema(name = "Hold")
    public record HoldView(
            boolean held, @Nullable Instant since, @Nullable String reason) {
        static HoldView of(Hold.State state) {
            return new HoldView(true, state.since(), state.reason().isEmpty() ? null : state.reason());
        }
    }

    private static final Logger LOG = Logger.getLogger(HoldResource.class);
    private static final HoldView NONE = new HoldView(false, null, null);
    private static final int LONGEST_REASON = 200;

    private final Hold hold;

    HoldResource(Hold hold) {
        this.hold = hold;
    }

    @GET
    @RolesAllowed(Scopes.OPERATIONS_READ)
    @Operation(operationId = "getHold", summary = "Say whether all delivery is on hold")
    public Uni<HoldView> get() {
        return hold.state().map(state -> state.map(HoldView::of).orElse(NONE));
    }

    @PUT
    @RolesAllowed(Scopes.OPERATIONS_WRITE)
    @Operation(operationId = "holdDelivery", summary = "Hold all delivery")
    public Uni<HoldView> put(
            @QueryParam("reason") @Schema(maxLength = LONGEST_REASON) @Nullable String reason,
            @Context RoutingContext context) {
        if (reason != null && reason.length() > LONGEST_REASON) {
            throw new OverLimit("A reason may have " + LONGEST_REASON + " characters.");
        }
        return hold.put(Optional.ofNullable(reason).map(OneLine::flatten))
                .invoke(state -> LOG.warnf("All delivery is on hold. %s", state.reason()))
                .invoke(() -> Caller.of(context).audit("put all delivery on hold"))
                .map(HoldView::of);
    }

    @DELETE
    @RolesAllowed(Scopes.OPERATIONS_WRITE)
    @Operation(operationId = "resumeDelivery", summary = "End the hold")
    public Uni<HoldView> lift(@Context RoutingContext context) {
        return hold.lift()
                .invoke(() -> Caller.of(context).audit("ended the hold, so delivery is resumed"))
                .replaceWith(NONE);
    }
}
