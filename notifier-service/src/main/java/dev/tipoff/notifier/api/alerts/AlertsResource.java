package dev.tipoff.notifier.api.alerts;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.delivery.alerts.AlertUpdates;
import dev.tipoff.notifier.alerts.AlertWriter;
import dev.tipoff.notifier.alerts.Queries;
import dev.tipoff.notifier.alerts.SaveResult;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.BulkAnswer;
import dev.tipoff.notifier.http.Items;
import dev.tipoff.notifier.http.Listing;
import dev.tipoff.notifier.http.RequestLanguage;
import io.smallrye.mutiny.Uni;
import io.vertx.core.MultiMap;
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
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import java.util.List;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jspecify.annotations.Nullable;

@Path("/api/alerts")
public class AlertsResource {

    private final Bodies bodies;
    private final Queries queries;
    private final AlertWriter writer;
    private final AlertUpdates updates;
    private final AlertSaves saves;
    private final AlertListing listing;
    private final AlertViews views;
    private final Publications publications;
    private final RequestLanguage language;

    AlertsResource(
            Bodies bodies,
            Queries queries,
            AlertWriter writer,
            AlertUpdates updates,
            AlertSaves saves,
            AlertListing listing,
            AlertViews views,
            Publications publications,
            RequestLanguage language) {
        this.bodies = bodies;
        this.queries = queries;
        this.writer = writer;
        this.updates = updates;
        this.saves = saves;
        this.listing = listing;
        this.views = views;
        this.publications = publications;
        this.language = language;
    }

    @POST
    @RolesAllowed(Scopes.ALERTS_WRITE)
    @Operation(operationId = "saveAlerts", summary = "Save one alert, or import many")
    @RequestBody(
            content = @Content(mediaType = Items.LINES, schema = @Schema(implementation = AlertFields.WithQuery.class)))
    @APIResponse(
            responseCode = "201",
            description = "The new alert",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = AlertView.class)))
    @APIResponse(
            responseCode = "200",
            description = "The alert that the subscriber had already or, for many, what was taken",
            content =
                    @Content(
                            mediaType = APPLICATION_JSON,
                            schema = @Schema(oneOf = {AlertView.class, BulkAnswer.class})))
    public Uni<Response> create(@Context RoutingContext context) {
        Caller caller = Caller.of(context);
        return bodies.items(context.request())
                .chain(items -> items instanceof Items.Many many
                        ? BulkAnswer.of(many, this::given, rows -> saves.importAll(rows, caller))
                                .map(answer -> Response.ok(answer).build())
                        : saves.save(given(((Items.One) items).json()), caller).chain(saved -> answer(saved, context)));
    }

    @GET
    @RolesAllowed(Scopes.ALERTS_READ)
    @Operation(
            operationId = "listAlerts",
            summary = "List the alerts of a subscriber, an address or a publication, or everybody's")
    public Uni<Listing<AlertView>> list(
            @QueryParam("subscriberId") @Nullable String subscriberId,
            @QueryParam("email") @Nullable String email,
            @QueryParam("publication") @Nullable String publication,
            @QueryParam("after") @Nullable String after,
            @QueryParam("limit") @Schema(type = SchemaType.INTEGER, minimum = "1", maximum = "1000") @Nullable
                    String limit,
            @Context RoutingContext context) {
        int size = Listing.limit(limit);
        MultiMap given = context.request().params();
        // An empty id or address is a caller's slip, and must not list everybody's alerts.
        AlertListing.Filter filter = new AlertListing.Filter(
                given.contains("subscriberId") ? AlertJson.subscriberId(requireNonNullElse(subscriberId, "")) : null,
                given.contains("email") ? EmailAddress.parse(requireNonNullElse(email, "")) : null,
                Caller.of(context).within(publications.given(publication)));
        Function<Message, String> say = language.of(context.request());
        return listing.page(filter, Listing.place(after, id -> id).orElse(null), size)
                .chain(page -> Each.map(page.items(), 32, alert -> views.show(alert, List.of(), say))
                        .map(page::with));
    }

    @GET
    @Path("/{id}")
    @RolesAllowed(Scopes.ALERTS_READ)
    @Operation(operationId = "getAlert", summary = "Show an alert")
    public Uni<AlertView> get(@PathParam("id") String id, @Context RoutingContext context) {
        return existing(id, context).chain(alert -> views.show(alert, List.of(), language.of(context.request())));
    }

    @PUT
    @Path("/{id}")
    @RolesAllowed(Scopes.ALERTS_WRITE)
    @Operation(operationId = "putAlert", summary = "Replace an alert, or create it under this id")
    @RequestBody(
            content =
                    @Content(
                            mediaType = APPLICATION_JSON,
                            schema = @Schema(implementation = AlertFields.WithQuery.class)))
    @APIResponse(
            responseCode = "200",
            description = "The alert",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = AlertView.class)))
    @APIResponse(
            responseCode = "201",
            description = "The new alert",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = AlertView.class)))
    public Uni<Response> put(@PathParam("id") String id, @Context RoutingContext context) {
        return bodies.json(context.request())
                .chain(json ->
                        saves.save(new AlertSaves.Given(json, named(AlertJson.id(id), json)), Caller.of(context)))
                .chain(saved -> answer(saved, context));
    }

    @PATCH
    @Path("/{id}")
    @RolesAllowed(Scopes.ALERTS_WRITE)
    @Operation(operationId = "patchAlert", summary = "Change some fields of an alert")
    @RequestBody(content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = AlertFields.class)))
    @APIResponse(
            responseCode = "200",
            description = "The alert",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = AlertView.class)))
    public Uni<Response> patch(@PathParam("id") String id, @Context RoutingContext context) {
        return bodies.json(context.request())
                .chain(patch -> saves.patch(
                        AlertJson.id(id),
                        patch,
                        alert -> named(alert.id(), AlertViews.patch(alert, patch)),
                        Caller.of(context)))
                .chain(saved -> answer(saved, context));
    }

    @DELETE
    @Path("/{id}")
    @RolesAllowed(Scopes.ALERTS_WRITE)
    @Operation(operationId = "deleteAlert", summary = "Delete an alert")
    public Uni<Void> delete(@PathParam("id") String id, @Context RoutingContext context) {
        Caller caller = Caller.of(context);
        return existing(id, context)
                .chain(found -> updates.delete(
                        List.of(found.id()), alert -> caller.reach().has(alert.publication()), caller.how()));
    }

    private Uni<Alert> existing(String id, RoutingContext context) {
        return writer.existing(AlertJson.id(id))
                .invoke(alert -> Caller.of(context).require(alert.publication()));
    }

    private AlertSaves.Given given(JsonNode json) {
        return new AlertSaves.Given(json, queries.draft(json));
    }

    private AlertDraft named(String id, JsonNode json) {
        AlertDraft draft = queries.draft(json);
        if (draft.id() != null && !draft.id().equals(id)) {
            throw new BadInput("The id in the body, " + draft.id() + ", is not the one in the path, " + id + ".");
        }
        return draft.withId(id);
    }

    private Uni<Response> answer(AlertSaves.Saved saved, RoutingContext context) {
        SaveResult.Kept kept = saved.kept();

        String location =
                "/api/alerts/" + URLEncoder.encode(kept.alert().id(), UTF_8).replace("+", "%20");
        return views.show(kept.alert(), saved.warnings(), language.of(context.request()))
                .map(view -> (kept.created()
                                ? Response.status(Response.Status.CREATED).header("Location", location)
                                : Response.ok())
                        .entity(view)
                        .build());
    }
}
