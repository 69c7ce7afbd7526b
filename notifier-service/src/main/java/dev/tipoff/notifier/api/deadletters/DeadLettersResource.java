package dev.tipoff.notifier.api.deadletters;

import dev.tipoff.core.flow.Each;
import dev.tipoff.messaging.topics.Topics;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.deadletters.DeadLetter;
import dev.tipoff.notifier.deadletters.DeadLetter.Place;
import dev.tipoff.notifier.deadletters.DeadLetterReader;
import dev.tipoff.notifier.deadletters.DeadLetters;
import dev.tipoff.notifier.deadletters.PendingOffsets;
import dev.tipoff.notifier.deadletters.Replayed;
import dev.tipoff.notifier.http.Listing;
import dev.tipoff.notifier.http.ProblemException;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Path("/api/dead-letters/{queue}")
public class DeadLettersResource {
    @RegisterForReflection
    @Schema(name = "DeadLetterPage")
    public record Page(
            long waiting,
            List<DeadLetterView> items,
            @Nullable String next) {}

    @RegisterForReflection
    @Schema(name = "Dismissed")
    public record Dismissed(long dismissed) {}

    private final DeadLetters letters;
    private final DeadLetterReader reader;
    private final Topics topics;

    DeadLettersResource(DeadLetters letters, DeadLetterReader reader, Topics topics) {
        this.letters = letters;
        this.reader = reader;
        this.topics = topics;
    }

    @GET
    @RolesAllowed(Scopes.OPERATIONS_READ)
    @Operation(operationId = "listDeadLetters", summary = "List the dead letters that wait, oldest first")
    public Uni<Page> list(
            @PathParam("queue") @Schema(enumeration = {"news", "delivery", "seen"}) String queue,
            @QueryParam("after") @Nullable String after,
            @QueryParam("limit") @Schema(type = SchemaType.INTEGER, minimum = "1", maximum = "1000") @Nullable
                    String limit) {
        int size = Listing.limit(limit);
        Place first = after == null || after.isEmpty()
                ? Place.FIRST
                : Place.parse(after).next();
        return waiting(queue)
                .chain(all -> reader.read(all.from(first), size)
                        .chain(this::show)
                        .map(items -> {
                            boolean more = !items.isEmpty() && all.from(first).count() > items.size();
                            return new Page(
                                    all.count(),
                                    items,
                                    more ? items.get(items.size() - 1).id() : null);
                        }));
    }

    @POST
    @Path("/replay")
    @RolesAllowed(Scopes.OPERATIONS_WRITE)
    @Operation(operationId = "replayDeadLetters", summary = "Replay all that wait")
    public Uni<Replayed> replayAll(
            @PathParam("queue") @Schema(enumeration = {"news", "delivery", "seen"}) String queue) {
        return waiting(queue).chain(letters::replay);
    }

    @POST
    @Path("/{id}/replay")
    @RolesAllowed(Scopes.OPERATIONS_WRITE)
    @Operation(operationId = "replayDeadLetter", summary = "Replay one")
    public Uni<Replayed> replay(
            @PathParam("queue") @Schema(enumeration = {"news", "delivery", "seen"}) String queue,
            @PathParam("id") String id) {
        return one(queue, id).chain(letters::replay);
    }

    @POST
    @Path("/dismiss")
    @RolesAllowed(Scopes.OPERATIONS_WRITE)
    @Operation(operationId = "dismissDeadLetters", summary = "Dismiss all that wait")
    public Uni<Dismissed> dismissAll(
            @PathParam("queue") @Schema(enumeration = {"news", "delivery", "seen"}) String queue) {
        return waiting(queue).chain(letters::dismiss).map(Dismissed::new);
    }

    @POST
    @Path("/{id}/dismiss")
    @RolesAllowed(Scopes.OPERATIONS_WRITE)
    @Operation(operationId = "dismissDeadLetter", summary = "Dismiss one")
    public Uni<Dismissed> dismiss(
            @PathParam("queue") @Schema(enumeration = {"news", "delivery", "seen"}) String queue,
            @PathParam("id") String id) {
        return one(queue, id).chain(letters::dismiss).map(Dismissed::new);
    }

    private Uni<List<DeadLetterView>> show(List<DeadLetter> found) {
        return Each.map(found, 64, letter -> letters.about(letter).map(about -> DeadLetterView.of(letter, about)));
    }

    private Uni<PendingOffsets> one(String queue, String id) {
        Place place = Place.parse(id);
        return waiting(queue).map(all -> all.only(place)).invoke(found -> {
            if (found.count() == 0) {
                throw ProblemException.notFound("No dead letter " + id + " waits in " + queue + ".");
            }
        });
    }

    private Uni<PendingOffsets> waiting(String queue) {
        return letters.waiting(
                switch (queue) {
                    case "news" -> topics.newsDeadLetter();
                    case "delivery" -> topics.deliveryDeadLetter();
                    case "seen" -> topics.seenDeadLetter();
                    default ->
                        throw ProblemException.notFound("The queues of dead letters are news, delivery and seen.");
                });
    }
}
