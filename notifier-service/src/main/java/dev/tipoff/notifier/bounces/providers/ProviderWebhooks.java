package dev.tipoff.notifier.bounces.providers;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.notifier.bounces.BounceRecorder;
import dev.tipoff.notifier.bounces.BounceVerdict;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.Problem;
import dev.tipoff.notifier.http.ProblemException;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.arc.All;
import io.quarkus.runtime.Startup;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Answers 200 once all of a request's reports are stored. An outage is a 503, after which each provider sends it again. */
@Path("/bounces/{provider}")
@PermitAll
@Startup
public class ProviderWebhooks {
    private static final int AT_ONCE = 16;

    private final List<MailProvider> providers;
    private final Bodies bodies;
    private final BounceRecorder recorder;
    private final MeterRegistry metrics;

    ProviderWebhooks(@All List<MailProvider> providers, Bodies bodies, BounceRecorder recorder, MeterRegistry metrics) {
        this.providers = providers.stream().filter(MailProvider::isConfigured).toList();
        this.bodies = bodies;
        this.recorder = recorder;
        this.metrics = metrics;
    }

    @POST
    @Operation(hidden = true)
    public Uni<Response> receive(@PathParam("provider") String name, @Context HttpServerRequest request) {
        MailProvider provider = providers.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> ProblemException.notFound(
                        "No provider " + Text.quote(name) + " is set up under tipoff.mail.bounces."));
        return bodies.signedEvents(request)
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .chain(body -> provider.read(request.headers(), body))
                .chain(reports -> Each.run(
                        reports.stream()
                                .filter(report -> report.verdict() != BounceVerdict.NONE)
                                .toList(),
                        AT_ONCE,
                        report -> recorder.record(report, name).replaceWithVoid()))
                .map(done -> Response.ok().build())
                .onFailure(BadInput.class)
                .invoke(() -> metrics.counter("tipoff.bounce.requests.refused", "source", name)
                        .increment())
                .onFailure(failure ->
                        failure instanceof ProblemException refusal && refusal.kind() == Problem.Kind.UNAUTHORIZED)
                .recoverWithItem(ProviderWebhooks::challenge);
    }

    /** Some clients send the password of a URL only when they are asked for it. */
    private static Response challenge(Throwable refusal) {
        return Problem.Kind.UNAUTHORIZED
                .because(String.valueOf(refusal.getMessage()))
                .response()
                .header(HttpHeaders.WWW_AUTHENTICATE, "Basic realm=\"Bounces\"")
                .build();
    }
}
