package dev.tipoff.notifier.api.alerts;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.notifier.alerts.AlertWriter;
import dev.tipoff.notifier.alerts.Queries;
import dev.tipoff.notifier.alerts.SaveResult;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.BulkAnswer;
import dev.tipoff.notifier.http.Items;
import dev.tipoff.notifier.http.Listing;
import dev.tipoff.search.alerts.AlertIndex;
import dev.tipoff.store.alerts.AlertStore;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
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
    private final AlertIndex index;
    private final AlertStore store;
    private final AlertViews views;

    AlertsResource(
            Bodies bodies, Queries queries, AlertWriter writer, AlertIndex index, AlertStore store, AlertViews views) {
        this.bodies = bodies;
        this.queries = queries;
        this.writer = writer;
        this.index = index;
        this.store = store;
        this.views = views;
    }

    @POST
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
    public Uni<Response> create(@Context HttpServerRequest request) {
        return bodies.items(request)
                .chain(items -> items instanceof Items.Many many
                        ? BulkAnswer.of(many, queries::draft, this::importAll)
                                .map(answer -> Response.ok(answer).build())
                        : writer.save(queries.draft(((Items.One) items).json())).chain(this::answer));
    }

    @GET
    @Operation(operationId = "listAlerts", summary = "List one subscriber's alerts, or everybody's")
    public Uni<Listing<AlertView>> list(
            @QueryParam("subscriberId") @Nullable String subscriberId,
            @QueryParam("after") @Nullable String after,
            @QueryParam("limit") @Schema(type = SchemaType.INTEGER, minimum = "1", maximum = "1000") @Nullable
                    String limit,
            @Context HttpServerRequest request) {
        int size = Listing.limit(limit);
        // An empty id is a caller's slip, and must not list everybody's alerts.
        String subscriber = request.params().contains("subscriberId")
                ? AlertJson.subscriberId(requireNonNullElse(subscriberId, ""))
                : null;
        String last = Listing.place(after, id -> id).orElse(null);
        return (subscriber == null ? everybodys(last, size) : own(subscriber, last, size))
                .chain(page -> Each.map(page.items(), 32, views::show).map(page::with));
    }

    @GET
    @Path("/{id}")
    @Operation(operationId = "getAlert", summary = "Show an alert")
    public Uni<AlertView> get(@PathParam("id") String id) {
        return writer.existing(AlertJson.id(id)).chain(views::show);
    }

    @PUT
    @Path("/{id}")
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
    public Uni<Response> put(@PathParam("id") String id, @Context HttpServerRequest request) {
        return bodies.json(request)
                .chain(json -> writer.save(named(AlertJson.id(id), json)))
                .chain(this::answer);
    }

    @PATCH
    @Path("/{id}")
    @Operation(operationId = "patchAlert", summary = "Change some fields of an alert")
    @RequestBody(content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = AlertFields.class)))
    @APIResponse(
            responseCode = "200",
            description = "The alert",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = AlertView.class)))
    public Uni<Response> patch(@PathParam("id") String id, @Context HttpServerRequest request) {
        return bodies.json(request)
                .chain(patch ->
                        writer.change(AlertJson.id(id), alert -> named(alert.id(), AlertViews.patch(alert, patch))))
                .chain(this::answer);
    }

    @DELETE
    @Path("/{id}")
    @Operation(operationId = "deleteAlert", summary = "Delete an alert")
    public Uni<Void> delete(@PathParam("id") String id) {
        return writer.delete(AlertJson.id(id));
    }

    /** Only the index has all ids in order. */
    private Uni<Listing<Alert>> everybodys(@Nullable String afterId, int size) {
        return index.list(afterId, size + 1)
                .map(copies -> Listing.of(copies.stream().map(Alert::id).toList(), size, id -> id))
                .chain(ids -> store.get(ids.items()).map(ids::with));
    }

    private Uni<Listing<Alert>> own(String subscriberId, @Nullable String afterId, int size) {
        return store.ofSubscriber(subscriberId)
                .map(own -> Listing.of(
                        own.stream()
                                .filter(alert -> afterId == null || alert.id().compareTo(afterId) > 0)
                                .toList(),
                        size,
                        Alert::id));
    }

    private AlertDraft named(String id, JsonNode json) {
        AlertDraft draft = queries.draft(json);
        if (draft.id() != null && !draft.id().equals(id)) {
            throw new BadInput("The id in the body, " + draft.id() + ", is not the one in the path, " + id + ".");
        }
        return draft.withId(id);
    }

    private Uni<List<BulkAnswer.Outcome>> importAll(List<AlertDraft> drafts) {
        return writer.importAll(drafts).chain(results -> Each.map(results, 32, this::outcome));
    }

    private Uni<BulkAnswer.Outcome> outcome(SaveResult result) {
        return result instanceof SaveResult.Refused refused
                ? Uni.createFrom().item(new BulkAnswer.Refused(refused.cause()))
                : queries.warnings(((SaveResult.Kept) result).alert().search()).map(BulkAnswer.Taken::new);
    }

    private Uni<Response> answer(SaveResult.Kept kept) {
        String location =
                "/api/alerts/" + URLEncoder.encode(kept.alert().id(), UTF_8).replace("+", "%20");
        return views.show(kept.alert())
                .map(view -> (kept.created()
                                ? Response.status(Response.Status.CREATED).header("Location", location)
                                : Response.ok())
                        .entity(view)
                        .build());
    }
}
