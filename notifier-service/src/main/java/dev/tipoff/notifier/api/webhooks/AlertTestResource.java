package dev.tipoff.notifier.api.webhooks;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.delivery.channel.SendResult;
import dev.tipoff.delivery.channel.webhook.SampleCalls;
import dev.tipoff.delivery.channel.webhook.WebhookAnswer;
import dev.tipoff.notifier.alerts.AlertWriter;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.http.Problem;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.store.history.Outcome;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import java.time.Clock;
import java.time.Duration;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The receiver's refusal is what the caller asked to see, so it is an answer of 200 too. */
@Path("/api/alerts/{id}/test")
public class AlertTestResource {

    @RegisterForReflection
    @JsonInclude(JsonInclude.Include.NON_NULL)
    @Schema(name = "TestResult", description = "What the webhook made of a sample")
    public record TestResult(
            boolean accepted,

            @Schema(description = "The receiver's, if it answered") @Nullable
            Integer status,

            @Schema(description = "The first 200 characters of its answer") @Nullable
            String answer,

            @Schema(description = "Why the sample was not accepted") @Nullable
            String error) {}

    private final AlertWriter alerts;
    private final SampleCalls samples;
    private final Clock clock;

    AlertTestResource(AlertWriter alerts, SampleCalls samples, Clock clock) {
        this.alerts = alerts;
        this.samples = samples;
        this.clock = clock;
    }

    @POST
    @RolesAllowed(Scopes.ALERTS_WRITE)
    @Operation(operationId = "testAlert", summary = "Send a sample to an alert's webhook, and give its answer")
    public Uni<TestResult> test(@PathParam("id") String id, @Context RoutingContext context) {
        return alerts.existing(AlertJson.id(id)).chain(alert -> {
            Caller.of(context).require(alert.publication());
            WebhookUrl url = alert.webhookUrl();
            if (url == null) {
                throw new BadInput("The alert goes by mail, and only one with a webhookUrl can be tested.");
            }
            return samples.send(alert, url).map(trial -> result(alert, trial));
        });
    }

    private TestResult result(Alert alert, SampleCalls.Trial trial) {
        if (trial instanceof SampleCalls.TooEarly early) {
            throw new ProblemException(
                    Problem.Kind.TOO_MANY,
                    "The chat service's rate has no room for a sample. Try again in "
                            + (Duration.between(clock.instant(), early.until()).toSeconds() + 1) + " s.");
        }
        WebhookAnswer answer = ((SampleCalls.Made) trial).answer();
        SendResult result = answer.result(alert.options().webhookFormat());
        boolean accepted = result.outcome() == Outcome.SENT;
        boolean answered = answer.status() != WebhookAnswer.NO_STATUS;
        return new TestResult(
                accepted,
                answered ? answer.status() : null,
                answered ? answer.text() : null,
                accepted ? null : result.detail());
    }
}
