package dev.tipoff.notifier.api.subscribers;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.input.Timestamps;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.BulkAnswer;
import dev.tipoff.notifier.http.Items;
import dev.tipoff.notifier.http.Listing;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.store.subscribers.KnownAddresses;
import dev.tipoff.store.suppressions.Suppressions;
import dev.tipoff.store.suppressions.Suppressions.Suppression;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

@Path("/api/suppressions")
public class SuppressionsResource {

    @Schema(name = "Suppression")
    public record SuppressionView(
            String email,
            String reason,
            Instant at,

            @Schema(description = "What a mail server said, where one had the address suppressed") @Nullable
            String reply) {}

    @RegisterForReflection
    @Schema(name = "ListedSuppression")
    public record ListedSuppression(
            @Schema(description = "The SHA-256 of the address in lower case")
            String emailHash,

            @Schema(description = "Null where no subscriber has the address") @Nullable
            String email,

            String reason,
            Instant at,

            @Schema(description = "What a mail server said, where one had the address suppressed") @Nullable
            String reply) {}

    @RegisterForReflection
    @Schema(name = "Lifted")
    public record Lifted(long lifted) {}

    @Schema(name = "SuppressionInput")
    record SuppressionInput(
            String email,

            @Schema(enumeration = {"bounce", "complaint", "unsubscribe"})
            String reason) {}

    private record Wanted(EmailAddress address, Suppressions.Cause cause) {}

    private final Bodies bodies;
    private final Suppressions suppressions;
    private final KnownAddresses addresses;

    SuppressionsResource(Bodies bodies, Suppressions suppressions, KnownAddresses addresses) {
        this.addresses = addresses;
        this.bodies = bodies;
        this.suppressions = suppressions;
    }

    @POST
    @RolesAllowed(Scopes.SUPPRESSIONS_WRITE)
    @Operation(operationId = "suppress", summary = "Stop all mail to one address or many")
    @RequestBody(content = @Content(mediaType = Items.LINES, schema = @Schema(implementation = SuppressionInput.class)))
    public Uni<BulkAnswer> add(@Context RoutingContext context) {
        Function<Wanted, Uni<Void>> store = wanted -> store(wanted, Caller.of(context));
        return bodies.items(context.request())
                .chain(items -> items instanceof Items.Many many
                        ? BulkAnswer.of(
                                many,
                                SuppressionsResource::read,
                                batch -> Each.run(batch, 64, store).replaceWith(BulkAnswer.allAccepted(batch)))
                        : store.apply(read(((Items.One) items).json())).replaceWith(BulkAnswer.ONE));
    }

    @GET
    @RolesAllowed(Scopes.SUPPRESSIONS_READ)
    @Operation(operationId = "listSuppressions", summary = "List the suppressions, in no particular order")
    public Uni<Listing<ListedSuppression>> list(
            @QueryParam("reason") @Schema(enumeration = {"bounce", "complaint", "unsubscribe"}) @Nullable String reason,
            @QueryParam("since") @Nullable String since,
            @QueryParam("until") @Nullable String until,
            @QueryParam("after") @Nullable String after,
            @QueryParam("limit") @Schema(type = SchemaType.INTEGER, minimum = "1", maximum = "1000") @Nullable
                    String limit,
            @Context HttpServerRequest request) {
        requireOnly(request, List.of("reason", "since", "until"), List.of("after", "limit"));
        int size = Listing.limit(limit);
        return suppressions
                .list(selection(reason, since, until), Listing.place(after, SuppressionsResource::hash), size + 1)
                .map(found -> Listing.of(found, size, Suppression::emailHash))
                .chain(page -> Each.map(page.items(), 16, this::show).map(page::with));
    }

    @DELETE
    @RolesAllowed(Scopes.SUPPRESSIONS_WRITE)
    @Operation(
            operationId = "liftSuppressions",
            summary = "Lift all suppressions of one reason, or those of a span of time")
    public Uni<Lifted> liftAll(
            @QueryParam("reason")
                    @Parameter(required = true)
                    @Schema(enumeration = {"bounce", "complaint", "unsubscribe"})
                    @Nullable
                    String reason,
            @QueryParam("since") @Nullable String since,
            @QueryParam("until") @Nullable String until,
            @Context RoutingContext context) {
        requireOnly(context.request(), List.of("reason", "since", "until"), List.of());
        if (reason == null) {
            throw new BadInput("Say which suppressions to lift, as in ?reason=bounce&since=2026-01-05T09:00Z.");
        }
        return suppressions
                .liftAll(selection(reason, since, until))
                .invoke(count -> Caller.of(context)
                        .audit("lifted " + count + " suppressions ("
                                + cause(reason).label() + ")"))
                .map(Lifted::new);
    }

    @GET
    @Path("/{email}")
    @RolesAllowed(Scopes.SUPPRESSIONS_READ)
    @Operation(operationId = "getSuppression", summary = "Show why an address gets no mail")
    public Uni<SuppressionView> get(@PathParam("email") String email) {
        EmailAddress address = EmailAddress.parse(email);
        return suppressions
                .of(address)
                .map(found ->
                        found.orElseThrow(() -> ProblemException.notFound(address.value() + " is not suppressed.")))
                .chain(it -> suppressions
                        .replyOf(it)
                        .map(reply ->
                                new SuppressionView(address.value(), it.cause().label(), it.at(), reply.orElse(null))));
    }

    @DELETE
    @Path("/{email}")
    @RolesAllowed(Scopes.SUPPRESSIONS_WRITE)
    @Operation(operationId = "liftSuppression", summary = "Let an address get mail again")
    public Uni<Void> lift(@PathParam("email") String email, @Context RoutingContext context) {
        EmailAddress address = EmailAddress.parse(email);
        return suppressions
                .lift(address)
                .invoke(() -> Caller.of(context)
                        .audit("lifted the suppression of the address with the hash " + address.hash()));
    }

    private Uni<Void> store(Wanted wanted, Caller caller) {
        return suppressions
                .add(wanted.address(), wanted.cause())
                .invoke(() -> caller.audit("suppressed the address with the hash "
                        + wanted.address().hash() + " (" + wanted.cause().label() + ")"));
    }

    private static Wanted read(JsonNode json) {
        Fields fields = new Fields("A suppression", json);
        return new Wanted(
                EmailAddress.parse(requireNonNullElse(fields.raw("email"), "")),
                cause(requireNonNullElse(fields.raw("reason"), "")));
    }

    private Uni<ListedSuppression> show(Suppression it) {
        return Uni.combine()
                .all()
                .unis(addresses.withHash(it.emailHash()), suppressions.replyOf(it))
                .with((address, reply) -> new ListedSuppression(
                        it.emailHash(),
                        address.map(EmailAddress::value).orElse(null),
                        it.cause().label(),
                        it.at(),
                        reply.orElse(null)));
    }

    /** A filter that is misspelt or empty would be left out, and more be lifted than was meant. */
    private static void requireOnly(HttpServerRequest request, List<String> filters, List<String> others) {
        request.params().forEach((name, value) -> {
            if (!filters.contains(name) && !others.contains(name)) {
                throw new BadInput(Text.quote(name) + " is not a filter. Use reason, since and until.");
            }
            if (filters.contains(name)
                    && (value.isBlank() || request.params().getAll(name).size() > 1)) {
                throw new BadInput("Give " + name + " one value, or leave it out.");
            }
        });
    }

    private static Predicate<Suppression> selection(
            @Nullable String reason, @Nullable String since, @Nullable String until) {
        Suppressions.Cause cause = reason == null ? null : cause(reason);
        Instant from = since == null ? Instant.MIN : Timestamps.parse("since", since);
        Instant to = until == null ? Instant.MAX : Timestamps.parse("until", until);
        if (!from.isBefore(to)) {
            throw new BadInput("since must be before until.");
        }
        return it -> (cause == null || it.cause() == cause)
                && !it.at().isBefore(from)
                && it.at().isBefore(to);
    }

    private static Suppressions.Cause cause(String reason) {
        return Suppressions.Cause.parse(reason)
                .orElseThrow(() -> new BadInput("reason must be bounce, complaint or unsubscribe."));
    }

    private static String hash(String cursor) {
        if (!cursor.matches("[0-9a-f]{64}")) {
            throw new IllegalArgumentException("not a hash");
        }
        return cursor;
    }
}
