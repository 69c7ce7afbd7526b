package dev.tipoff.notifier.api.seen;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.flow.Each;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.records.ReadEvent;
import dev.tipoff.notifier.api.Values.TextOrNumber;
import dev.tipoff.notifier.api.Values.Timestamp;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.BulkAnswer;
import dev.tipoff.notifier.http.Items;
import dev.tipoff.notifier.seen.Reads;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import java.time.Clock;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/api/seen")
public class ReadsResource {

    @Schema(name = "Read")
    record ReadInput(
            TextOrNumber subscriberId,
            List<TextOrNumber> articleIds,

            @Schema(description = "The default is now") @Nullable
            Timestamp at) {}

    private final Bodies bodies;
    private final KafkaPublisher publisher;
    private final Clock clock;

    ReadsResource(Bodies bodies, KafkaPublisher publisher, Clock clock) {
        this.bodies = bodies;
        this.publisher = publisher;
        this.clock = clock;
    }

    @POST
    @RolesAllowed(Scopes.SEEN_WRITE)
    @Operation(operationId = "reportReads", summary = "Report one read or many")
    @RequestBody(content = @Content(mediaType = Items.LINES, schema = @Schema(implementation = ReadInput.class)))
    @APIResponse(
            responseCode = "202",
            description = "Kafka has them",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = BulkAnswer.class)))
    public Uni<RestResponse<BulkAnswer>> report(@Context HttpServerRequest request) {
        return bodies.items(request)
                .chain(items -> items instanceof Items.Many many
                        ? BulkAnswer.of(
                                many, this::read, batch -> send(batch).replaceWith(BulkAnswer.allAccepted(batch)))
                        : send(List.of(read(((Items.One) items).json()))).replaceWith(BulkAnswer.ONE))
                .map(RestResponse::accepted);
    }

    private ReadEvent read(JsonNode json) {
        return Reads.parse(json, clock.instant());
    }

    private Uni<Void> send(List<ReadEvent> reads) {
        return publisher.promptly(Each.run(reads, reads.size(), publisher::seen));
    }
}
