package dev.tipoff.notifier.api.subscribers;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.BulkAnswer;
import dev.tipoff.notifier.http.Items;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.store.suppressions.Suppressions;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;

@Path("/api/suppressions")
public class SuppressionsResource {

    @Schema(name = "Suppression")
    public record SuppressionView(String email, String reason, Instant at) {}

    @Schema(name = "SuppressionInput")
    record SuppressionInput(
            String email,

            @Schema(enumeration = {"bounce", "complaint", "unsubscribe"})
            String reason) {}

    private record Wanted(EmailAddress address, Suppressions.Cause cause) {}

    private final Bodies bodies;
    private final Suppressions suppressions;

    SuppressionsResource(Bodies bodies, Suppressions suppressions) {
        this.bodies = bodies;
        this.suppressions = suppressions;
    }

    @POST
    @Operation(operationId = "suppress", summary = "Stop all mail to one address or many")
    @RequestBody(content = @Content(mediaType = Items.LINES, schema = @Schema(implementation = SuppressionInput.class)))
    public Uni<BulkAnswer> add(@Context HttpServerRequest request) {
        return bodies.items(request)
                .chain(items -> items instanceof Items.Many many
                        ? BulkAnswer.of(
                                many,
                                SuppressionsResource::read,
                                batch -> Each.run(batch, 64, this::store).replaceWith(BulkAnswer.allAccepted(batch)))
                        : store(read(((Items.One) items).json())).replaceWith(new BulkAnswer(1, List.of())));
    }

    @GET
    @Path("/{email}")
    @Operation(operationId = "getSuppression", summary = "Show why an address gets no mail")
    public Uni<SuppressionView> get(@PathParam("email") String email) {
        EmailAddress address = EmailAddress.parse(email);
        return suppressions
                .of(address)
                .map(found -> found.map(it ->
                                new SuppressionView(address.value(), it.cause().label(), it.at()))
                        .orElseThrow(() -> ProblemException.notFound(address.value() + " is not suppressed.")));
    }

    @DELETE
    @Path("/{email}")
    @Operation(operationId = "liftSuppression", summary = "Let an address get mail again")
    public Uni<Void> lift(@PathParam("email") String email) {
        return suppressions.lift(EmailAddress.parse(email));
    }

    private Uni<Void> store(Wanted wanted) {
        return suppressions.add(wanted.address(), wanted.cause());
    }

    private static Wanted read(JsonNode json) {
        Fields fields = new Fields("A suppression", json);
        return new Wanted(
                EmailAddress.parse(requireNonNullElse(fields.raw("email"), "")),
                Suppressions.Cause.parse(requireNonNullElse(fields.raw("reason"), ""))
                        .orElseThrow(() -> new BadInput("reason must be bounce, complaint or unsubscribe.")));
    }
}
