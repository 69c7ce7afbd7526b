package dev.tipoff.notifier.api.feeds;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.BulkAnswer;
import dev.tipoff.notifier.http.Items;
import dev.tipoff.notifier.http.Listing;
import dev.tipoff.search.feeds.FeedDefinition;
import dev.tipoff.search.feeds.FeedIndex;
import dev.tipoff.search.feeds.FeedState;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jspecify.annotations.Nullable;

@Path("/api/feeds")
public class FeedsResource {

    private final Bodies bodies;
    private final FeedWriter writer;
    private final FeedIndex states;
    private final Publications publications;

    FeedsResource(Bodies bodies, FeedWriter writer, FeedIndex states, Publications publications) {
        this.bodies = bodies;
        this.writer = writer;
        this.states = states;
        this.publications = publications;
    }

    @GET
    @RolesAllowed(Scopes.FEEDS_READ)
    @Operation(operationId = "listFeeds", summary = "List the polled feeds, also those in the settings")
    public Uni<Listing<FeedView>> list(
            @QueryParam("publication") @Nullable String publication,
            @QueryParam("logins")
                    @Schema(
                            type = SchemaType.BOOLEAN,
                            description = "Show the user names and passwords in URLs. It needs feeds:write too")
                    @Nullable
                    String logins,
            @QueryParam("after") @Nullable String after,
            @QueryParam("limit") @Schema(type = SchemaType.INTEGER, minimum = "1", maximum = "1000") @Nullable
                    String limit,
            @Context RoutingContext context) {
        Caller caller = Caller.of(context);
        int size = Listing.limit(limit);
        String last = Listing.place(after, name -> name).orElse("");
        PublicationSet within = caller.within(publications.given(publication));
        boolean withLogins = logins != null && Fields.flag("logins", JsonNodeFactory.instance.textNode(logins));
        if (withLogins) {
            if (!caller.scopes().contains(Scopes.FEEDS_WRITE)) {
                throw caller.forbidden("needs the scope " + Scopes.FEEDS_WRITE + " to see the logins of feeds");
            }
            caller.audit("listed feeds with their logins");
        }
        return writer.read(caller).chain(all -> {
            Listing<String> page = Listing.of(
                    all.names()
                            .filter(name -> name.compareTo(last) > 0 && isWithin(all, name, within))
                            .limit(size + 1L)
                            .toList(),
                    size,
                    name -> name);
            return views(all, page.items(), withLogins).map(page::with);
        });
    }

    @GET
    @Path("/{name}")
    @RolesAllowed(Scopes.FEEDS_READ)
    @Operation(operationId = "getFeed", summary = "Show a feed, and how its polls are going")
    public Uni<FeedView> get(@PathParam("name") String name, @Context RoutingContext context) {
        Caller caller = Caller.of(context);
        String wanted = FeedInput.name(name);
        return writer.readOne(caller, wanted)
                .invoke(all -> {
                    all.publicationOf(wanted).ifPresent(caller::require);
                    if (all.names().noneMatch(wanted::equals) || !isWithin(all, wanted, caller.reach())) {
                        throw FeedCatalogue.notFound(wanted);
                    }
                })
                .chain(all -> views(all, List.of(wanted), false))
                .map(views -> views.get(0));
    }

    @POST
    @RolesAllowed(Scopes.FEEDS_WRITE)
    @Operation(operationId = "saveFeeds", summary = "Add one feed or many, or change those that are there")
    @RequestBody(
            content = @Content(mediaType = Items.LINES, schema = @Schema(implementation = FeedInput.Described.class)))
    @APIResponse(
            responseCode = "201",
            description = "The new feed",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = FeedView.class)))
    @APIResponse(
            responseCode = "200",
            description = "The feed that had the name or the URL already or, for many, what was taken",
            content =
                    @Content(
                            mediaType = APPLICATION_JSON,
                            schema = @Schema(oneOf = {FeedView.class, BulkAnswer.class})))
    public Uni<Response> save(@Context RoutingContext context) {
        Caller caller = Caller.of(context);
        return bodies.items(context.request())
                .chain(items -> items instanceof Items.Many many
                        ? BulkAnswer.of(many, this::input, inputs -> writer.saveAll(caller, inputs))
                                .map(answer -> Response.ok(answer).build())
                        : saveOne(caller, all -> all.merged(input(((Items.One) items).json()))));
    }

    @PUT
    @Path("/{name}")
    @RolesAllowed(Scopes.FEEDS_WRITE)
    @Operation(operationId = "putFeed", summary = "Create or replace a feed")
    @RequestBody(
            content =
                    @Content(
                            mediaType = APPLICATION_JSON,
                            schema = @Schema(implementation = FeedInput.Described.class)))
    @APIResponse(
            responseCode = "200",
            description = "The feed",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = FeedView.class)))
    @APIResponse(
            responseCode = "201",
            description = "The new feed",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = FeedView.class)))
    public Uni<Response> put(@PathParam("name") String name, @Context RoutingContext context) {
        return inputFor(name, context)
                .chain(input -> saveOne(
                        Caller.of(context),
                        all -> input.replacing(name, all.saved(name).orElse(null))));
    }

    @PATCH
    @Path("/{name}")
    @RolesAllowed(Scopes.FEEDS_WRITE)
    @Operation(operationId = "patchFeed", summary = "Change some fields of a feed")
    @RequestBody(
            content =
                    @Content(
                            mediaType = APPLICATION_JSON,
                            schema = @Schema(implementation = FeedInput.Described.class)))
    @APIResponse(
            responseCode = "200",
            description = "The feed",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = FeedView.class)))
    public Uni<Response> patch(@PathParam("name") String name, @Context RoutingContext context) {
        return inputFor(name, context)
                .chain(input -> saveOne(
                        Caller.of(context),
                        all -> input.changing(all.existing(name).value())));
    }

    @DELETE
    @Path("/{name}")
    @RolesAllowed(Scopes.FEEDS_WRITE)
    @Operation(operationId = "deleteFeed", summary = "Stop polling a feed. Its articles stay")
    public Uni<Void> delete(@PathParam("name") String name, @Context RoutingContext context) {
        return writer.delete(Caller.of(context), FeedInput.name(name));
    }

    private FeedInput input(JsonNode json) {
        return new FeedInput(json, publications);
    }

    private Uni<FeedInput> inputFor(String name, RoutingContext context) {
        return bodies.json(context.request()).map(this::input).invoke(input -> {
            String wanted = FeedInput.name(name);
            if (!input.name().orElse(wanted).equals(wanted)) {
                throw new BadInput("A feed cannot be renamed. Add one under the new name with " + wanted
                        + " as its idPrefix, and remove this one.");
            }
        });
    }

    private Uni<Response> saveOne(Caller caller, Function<FeedCatalogue, FeedDefinition> wanted) {
        return writer.save(caller, wanted)
                .chain(saved -> states.named(List.of(saved.feed().name()))
                        .map(polled -> FeedView.of(saved.feed(), polled.isEmpty() ? null : polled.get(0), false, false))
                        .map(view -> saved.created()
                                ? Response.status(Response.Status.CREATED)
                                        .header(HttpHeaders.LOCATION, "/api/feeds/" + view.name())
                                        .entity(view)
                                        .build()
                                : Response.ok(view).build()));
    }

    private Uni<List<FeedView>> views(FeedCatalogue all, List<String> names, boolean withLogins) {
        return states.named(names).map(polled -> {
            Map<String, FeedState> byName =
                    polled.stream().collect(toMap(FeedState::name, state -> state, (one, other) -> other));
            return names.stream()
                    .map(name -> all.saved(name)
                            .map(feed -> FeedView.of(
                                    feed, byName.get(name), all.inSettings(name).isPresent(), withLogins))
                            .orElseGet(() ->
                                    FeedView.inSettings(all.inSettings(name).orElseThrow())))
                    .toList();
        });
    }

    private static boolean isWithin(FeedCatalogue all, String name, PublicationSet within) {
        return all.publicationOf(name).map(within::has).orElse(within.isAll());
    }
}
