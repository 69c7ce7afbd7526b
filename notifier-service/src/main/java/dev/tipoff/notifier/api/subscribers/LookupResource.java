package dev.tipoff.notifier.api.subscribers;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.lookup.Explainer;
import dev.tipoff.notifier.lookup.Explanation;
import dev.tipoff.notifier.lookup.Finding;
import dev.tipoff.notifier.lookup.FoundReaders;
import dev.tipoff.notifier.lookup.ReaderSearch;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/lookup")
public class LookupResource {

    @RegisterForReflection
    @Schema(name = "Lookup")
    public record LookupView(
            Finding answer,
            @Nullable Finding barred,
            List<FoundReaders.Request> requests,
            List<SubscriberView> subscribers,
            boolean moreSubscribers,
            List<Explanation> explanations) {}

    @RegisterForReflection
    @Schema(name = "FoundSubscriber")
    public record SubscriberView(
            String id, @Nullable String email, @Nullable Finding barred, List<AlertSummary> alerts) {

        static SubscriberView of(FoundReaders.Subscriber subscriber) {
            return new SubscriberView(
                    subscriber.id(),
                    subscriber.address() == null ? null : subscriber.address().value(),
                    subscriber.barred(),
                    subscriber.alerts().stream().map(AlertSummary::of).toList());
        }
    }

    @RegisterForReflection
    @Schema(name = "AlertSummary")
    public record AlertSummary(
            String id,
            String query,
            String frequency,
            String destination,
            String status,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String publication) {

        static AlertSummary of(Alert alert) {
            return new AlertSummary(
                    alert.id(),
                    alert.query(),
                    alert.schedule().frequency().label(),
                    alert.destination().kind().label(),
                    alert.status().label(),
                    alert.publication().stored());
        }
    }

    private final ReaderSearch search;
    private final Explainer explainer;

    LookupResource(ReaderSearch search, Explainer explainer) {
        this.search = search;
        this.explainer = explainer;
    }

    @GET
    @RolesAllowed(Scopes.SUBSCRIBERS_READ)
    @Operation(operationId = "lookUp", summary = "Find a reader by id or address, and say why there was no mail")
    public Uni<LookupView> lookUp(
            @QueryParam("who") @Parameter(required = true, description = "A subscriber's id, or an address") @Nullable
                    String who,
            @QueryParam("article") @Parameter(description = "An article's id or URL") @Nullable String article,
            @Context RoutingContext context) {
        Optional<String> wanted = Explainer.wanted(article);
        return search.find(requireNonNullElse(who, ""), Caller.of(context).reach())
                .chain(readers -> explainer
                        .explain(readers, wanted)
                        .map(answer -> new LookupView(
                                answer.finding(),
                                readers.barred(),
                                readers.requests(),
                                readers.subscribers().stream()
                                        .map(SubscriberView::of)
                                        .toList(),
                                readers.more(),
                                answer.explanations())));
    }
}
