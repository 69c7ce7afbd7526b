package dev.tipoff.notifier.api.subscribers;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.delivery.erasure.Erasures;
import dev.tipoff.delivery.links.LinkGrant;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.notifier.web.page.PageSettings;
import dev.tipoff.store.subscribers.Subscribers;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import java.time.Clock;
import java.time.Duration;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;

@Path("/api/subscribers/{id}")
public class SubscribersResource {

    @RegisterForReflection
    @Schema(name = "Address")
    public record Address(String id, String email) {}

    @RegisterForReflection
    @Schema(name = "Links")
    public record SignedLinks(String subscribe, String manage, String badge) {}

    @Schema(name = "AddressChange")
    record AddressChange(String email) {}

    private final Bodies bodies;
    private final Subscribers subscribers;
    private final Exports exports;
    private final Erasures erasures;
    private final Links links;
    private final Clock clock;
    private final Duration linkLifetime;

    SubscribersResource(
            Bodies bodies,
            Subscribers subscribers,
            Exports exports,
            Erasures erasures,
            Links links,
            Clock clock,
            PageSettings settings) {
        this.bodies = bodies;
        this.subscribers = subscribers;
        this.exports = exports;
        this.erasures = erasures;
        this.links = links;
        this.clock = clock;
        this.linkLifetime = settings.linkLifetime();
    }

    @GET
    @Operation(operationId = "exportSubscriber", summary = "Export all that is on record of a subscriber")
    public Uni<Exports.Export> export(@PathParam("id") String id) {
        return exports.of(AlertJson.subscriberId(id)).map(found -> found.orElseThrow(() -> unknown(id)));
    }

    @PATCH
    @Operation(operationId = "changeAddress", summary = "Change the address")
    @RequestBody(
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = AddressChange.class)))
    public Uni<Address> changeAddress(@PathParam("id") String id, @Context HttpServerRequest request) {
        String subscriberId = AlertJson.subscriberId(id);
        return bodies.json(request)
                .map(SubscribersResource::address)
                .call(address -> subscribers
                        .address(subscriberId)
                        .chain(present -> present.isPresent()
                                ? subscribers.put(subscriberId, address)
                                : Uni.createFrom().<Void>failure(unknown(id))))
                .map(address -> new Address(subscriberId, address.value()));
    }

    /** It succeeds for an unknown subscriber too, who may be one that was erased in part. */
    @DELETE
    @Operation(operationId = "eraseSubscriber", summary = "Erase a subscriber from every store")
    public Uni<Void> erase(@PathParam("id") String id) {
        return erasures.erase(AlertJson.subscriberId(id));
    }

    @POST
    @Path("/links")
    @Operation(operationId = "signLinks", summary = "Sign URLs for the reader's browser")
    public Uni<SignedLinks> links(@PathParam("id") String id) {
        LinkGrant pass =
                LinkGrant.until(AlertJson.subscriberId(id), clock.instant().plus(linkLifetime));
        return Uni.createFrom()
                .item(new SignedLinks(
                        links.toSubscribe(pass), links.toManage(pass), links.toBadge(pass.subscriberId())));
    }

    private static EmailAddress address(JsonNode patch) {
        String email = new Fields("A patch", patch).raw("email");
        if (email == null) {
            throw new BadInput("email is missing. It is the one field of a subscriber that can be changed.");
        }
        return EmailAddress.parse(email);
    }

    private static ProblemException unknown(String id) {
        return ProblemException.notFound("There is no subscriber with the id " + id + ".");
    }
}
