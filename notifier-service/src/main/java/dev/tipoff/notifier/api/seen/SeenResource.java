package dev.tipoff.notifier.api.seen;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.http.Listing;
import dev.tipoff.notifier.seen.SeenArticles;
import dev.tipoff.store.seen.SeenSet;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Path("/api/subscribers/{id}/seen")
public class SeenResource {

    /** Ids that are numbers come in the order of their values. */
    private static final Comparator<String> SHORTEST_FIRST =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private final SeenArticles seenArticles;

    SeenResource(SeenArticles seenArticles) {
        this.seenArticles = seenArticles;
    }

    @GET
    @RolesAllowed(Scopes.SEEN_READ)
    @Operation(operationId = "listSeen", summary = "List the articles that were read or mailed")
    public Uni<Listing<String>> list(
            @PathParam("id") String id,
            @QueryParam("kind") @Schema(enumeration = {"read", "notified"}) @Nullable String kind,
            @QueryParam("after") @Nullable String after,
            @QueryParam("limit") @Schema(type = SchemaType.INTEGER, minimum = "1", maximum = "1000") @Nullable
                    String limit,
            @Context RoutingContext context) {
        int size = Listing.limit(requireNonNullElse(limit, "1000"));
        String last = Listing.place(after, place -> place).orElse("");
        Function<SeenSet, Stream<String>> part = part(requireNonNullElse(kind, ""));
        return seenArticles
                .of(AlertJson.subscriberId(id), Caller.of(context).reach())
                .map(seen -> part.apply(seen)
                        .filter(articleId -> SHORTEST_FIRST.compare(articleId, last) > 0)
                        .sorted(SHORTEST_FIRST)
                        .toList())
                .map(found -> Listing.of(found, size, articleId -> articleId));
    }

    private static Function<SeenSet, Stream<String>> part(String kind) {
        return switch (kind.toLowerCase(Locale.ROOT)) {
            case "read" -> seen -> seen.read().keySet().stream();
            case "notified" -> seen -> seen.notified().keySet().stream();
            case "" ->
                seen -> Stream.concat(seen.read().keySet().stream(), seen.notified().keySet().stream())
                        .distinct();
            default -> throw new BadInput("kind must be read or notified. Leave it out for both.");
        };
    }
}
