package dev.tipoff.notifier.api.lists;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.query.NamedList;
import dev.tipoff.notifier.api.WarningView;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.Listing;
import dev.tipoff.store.lists.ListStore;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import java.util.Comparator;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/api/lists")
public class ListsResource {
    @Schema(name = "ListInput")
    record ListInput(
            @Schema(maxItems = NamedList.MOST_ENTRIES) List<String> entries,

            @Schema(description = "Readers may use it on the pages") @JsonProperty("public") @Nullable
            Boolean isPublic) {}

    @RegisterForReflection
    @Schema(name = "NamedList", description = "A listing leaves out the entries, and only a PUT gives warnings")
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record ListView(
            String name,
            @JsonProperty("public") boolean isPublic,
            int size,
            @Nullable List<String> entries,
            @Nullable List<WarningView> warnings) {
        static ListView of(NamedList list, @Nullable List<WarningView> warnings) {
            return new ListView(list.name(), list.isPublic(), list.entries().size(), list.entries(), warnings);
        }
    }

    private final Bodies bodies;
    private final ListStore store;
    private final ListWriter writer;

    ListsResource(Bodies bodies, ListStore store, ListWriter writer) {
        this.bodies = bodies;
        this.store = store;
        this.writer = writer;
    }

    @GET
    @RolesAllowed(Scopes.LISTS_READ)
    @Operation(operationId = "listLists", summary = "List the named lists, without their entries")
    public Uni<Listing<ListView>> list() {
        return store.summaries()
                .map(all -> new Listing<>(
                        all.stream()
                                .sorted(Comparator.comparing(NamedList.Summary::name))
                                .map(list -> new ListView(list.name(), list.isPublic(), list.size(), null, null))
                                .toList(),
                        null));
    }

    @GET
    @Path("/{name}")
    @RolesAllowed(Scopes.LISTS_READ)
    @Operation(operationId = "getList", summary = "Show a named list")
    public Uni<ListView> get(@PathParam("name") String name) {
        return writer.existing(NamedList.name(name)).map(list -> ListView.of(list, null));
    }

    @PUT
    @Path("/{name}")
    @RolesAllowed(Scopes.LISTS_WRITE)
    @Operation(operationId = "putList", summary = "Create or replace a named list")
    @RequestBody(content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = ListInput.class)))
    @APIResponse(
            responseCode = "200",
            description = "The list",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = ListView.class)))
    @APIResponse(
            responseCode = "201",
            description = "The new list",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = ListView.class)))
    public Uni<RestResponse<ListView>> put(@PathParam("name") String name, @Context HttpServerRequest request) {
        return bodies.json(request)
                .map(json -> NamedList.read(NamedList.name(name), json))
                .chain(list -> writer.put(list)
                        // Reading 10,000 entries takes too long for a thread that others wait for.
                        .emitOn(Infrastructure.getDefaultWorkerPool())
                        .map(created -> RestResponse.status(
                                created ? RestResponse.Status.CREATED : RestResponse.Status.OK,
                                ListView.of(list, WarningView.of(list.warnings(), Message::inEnglish)))));
    }

    @DELETE
    @Path("/{name}")
    @RolesAllowed(Scopes.LISTS_WRITE)
    @Operation(operationId = "deleteList", summary = "Delete a named list that no alert uses")
    public Uni<Void> delete(
            @PathParam("name") String name,
            @QueryParam("force") @Schema(type = SchemaType.BOOLEAN, description = "Also if alerts use it") @Nullable
                    String force) {
        return writer.delete(
                NamedList.name(name), force != null && Fields.flag("force", JsonNodeFactory.instance.textNode(force)));
    }
}
