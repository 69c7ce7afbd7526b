package dev.tipoff.notifier.api.webhooks;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.core.input.Fields;
import dev.tipoff.delivery.channel.webhook.WebhookSigner;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.http.Bodies;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;

/** The secret is no part of an alert, so that no export holds it, and a receiver can have it before its first call. */
@Path("/api/webhooks/secret")
public class WebhookSecretResource {

    @RegisterForReflection
    @Schema(name = "Secret", description = "For any Standard Webhooks library")
    public record Secret(String secret) {}

    @Schema(name = "SecretRequest")
    record SecretRequest(String webhookUrl) {}

    private final Bodies bodies;
    private final WebhookSigner signer;

    WebhookSecretResource(Bodies bodies, WebhookSigner signer) {
        this.bodies = bodies;
        this.signer = signer;
    }

    @POST
    @RolesAllowed(Scopes.ALERTS_WRITE)
    @Operation(operationId = "getWebhookSecret", summary = "Give the secret that signs the calls to a URL")
    @RequestBody(
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = SecretRequest.class)))
    public Uni<Secret> secret(@Context HttpServerRequest request) {
        return bodies.json(request)
                .map(json ->
                        WebhookUrl.parse(requireNonNullElse(new Fields("The request", json).filled("webhookUrl"), "")))
                .map(url -> new Secret(signer.secret(url)));
    }
}
