package dev.tipoff.notifier.bounces;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.bounces.mime.ReturnedMail;
import dev.tipoff.notifier.http.Bodies;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

@Path("/api/bounces")
public class BouncesResource {

    @RegisterForReflection
    @Schema(name = "Bounce")
    public record BounceView(
            @Schema(enumeration = {"gone", "complaint", "temporary", "refused", "none"})
            String kind,

            @Schema(enumeration = {"suppressed", "recorded", "repeat", "untied", "ignored", "dry-run"})
            String result,

            @Schema(description = "The words that decided it, without addresses")
            String detail) {}

    private final Bodies bodies;
    private final BounceRecorder recorder;

    BouncesResource(Bodies bodies, BounceRecorder recorder) {
        this.bodies = bodies;
        this.recorder = recorder;
    }

    @POST
    @RolesAllowed(Scopes.BOUNCES_WRITE)
    @Operation(operationId = "reportBounce", summary = "Hand in one returned mail")
    @RequestBody(content = @Content(mediaType = "message/rfc822", schema = @Schema(type = SchemaType.STRING)))
    public Uni<BounceView> add(
            @QueryParam("dryRun") @Schema(type = SchemaType.BOOLEAN) @Nullable String dryRun,
            @Context HttpServerRequest request) {
        boolean onlyClassify = isDryRun(request);
        return bodies.bytes(request)
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .map(BouncesResource::read)
                .chain(report -> (onlyClassify
                                ? Uni.createFrom().item("dry-run")
                                : recorder.record(report, "api").map(BounceRecorder.Result::label))
                        .map(result -> new BounceView(report.verdict().kind(), result, report.detail())));
    }

    /** A slip must not turn a trial into a suppression. So the name counts in any letter case, and needs a clear value. */
    private static boolean isDryRun(HttpServerRequest request) {
        String value = request.getParam("dryRun", "false");
        if (!value.matches("(?i)true|false")) {
            throw new BadInput("dryRun must be true or false.");
        }
        return Boolean.parseBoolean(value);
    }

    private static BounceReport read(byte[] body) {
        ReturnedMail mail = new ReturnedMail(body);
        if (!mail.isMail()) {
            throw new BadInput("The body is not a mail. Send one whole, with its headers, as message/rfc822.");
        }
        return mail.report();
    }
}
