package dev.tipoff.notifier.api.articles;

import dev.tipoff.core.fields.FieldLabels;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.http.Listing;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Path("/api/fields")
public class FieldsResource {
    @RegisterForReflection
    @Schema(name = "Field")
    public record FieldSummary(
            String name,

            @Schema(enumeration = {"keyword", "number", "date", "boolean", "location"})
            String type,

            @Nullable String label) {}

    private final SiteFields declared;
    private final FieldLabels labels;

    FieldsResource(SiteFields declared, FieldLabels labels) {
        this.declared = declared;
        this.labels = labels;
    }

    @GET
    @RolesAllowed({Scopes.ARTICLES_READ, Scopes.ARTICLES_WRITE})
    @Operation(operationId = "listFields", summary = "List the fields that the site has declared")
    public Listing<FieldSummary> list() {
        return new Listing<>(
                declared.all().stream()
                        .map(field -> new FieldSummary(
                                field.name(),
                                field.type().label(),
                                labels.of(field).orElse(null)))
                        .toList(),
                null);
    }
}
