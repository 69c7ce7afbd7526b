package dev.tipoff.notifier.api.operations;

import dev.tipoff.core.stores.Store;
import dev.tipoff.core.stores.StoreMarks;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.http.ProblemException;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.logging.Logger;

@Path("/api/stores/{store}/accept-loss")
public class StoresResource {

    private static final Logger LOG = Logger.getLogger(StoresResource.class);

    private final StoreMarks marks;

    StoresResource(StoreMarks marks) {
        this.marks = marks;
    }

    @POST
    @RolesAllowed(Scopes.OPERATIONS_WRITE)
    @Operation(operationId = "acceptLoss", summary = "Go on with what a lost store holds now, which may be nothing")
    public Uni<Void> acceptLoss(
            @PathParam("store") @Schema(enumeration = {"cassandra", "articles", "feeds", "kafka"}) String name) {
        Store store = Stream.of(Store.values())
                .filter(each -> each.label().equals(name))
                .findFirst()
                .orElseThrow(() -> ProblemException.notFound("The stores are cassandra, articles, feeds and kafka."));
        return marks.acceptLoss(store).invoke(() -> LOG.warnf("The loss of the store %s was accepted.", name));
    }
}
