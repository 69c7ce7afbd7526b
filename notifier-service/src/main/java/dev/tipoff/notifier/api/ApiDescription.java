package dev.tipoff.notifier.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.tipoff.notifier.http.Items;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.util.Comparator;
import java.util.Optional;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Content;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.IndexView;
import org.jboss.jandex.RecordComponentInfo;

/** Adds to the generated description what holds for every route and record, so that none has to repeat it. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public class ApiDescription implements OASFilter {
    private static final String SCHEMA = "org.eclipse.microprofile.openapi.annotations.media.Schema";

    private final IndexView classes;

    public ApiDescription(IndexView classes) {
        this.classes = classes;
    }

    @Override
    public Operation filterOperation(Operation operation) {
        operation.getResponses().setDefaultValue(OASFactory.createAPIResponse().ref("#/components/responses/Problem"));
        if (operation.getRequestBody() != null) {
            allowMany(operation.getRequestBody().required(true).getContent());
        }
        return operation;
    }

    /** The generator calls every class an object, also one that stands for a choice of other types. */
    @Override
    public Schema filterSchema(Schema schema) {
        return schema.getOneOf() != null || schema.getRef() != null ? schema.type(null) : schema;
    }

    @Override
    public void filterOpenAPI(OpenAPI description) {
        description
                .getComponents()
                .getSchemas()
                .forEach((name, schema) -> recordNamed(name).ifPresent(type -> followNullability(type, schema)));
    }

    /** A route that takes items as lines also takes one of them, or an array, as JSON. */
    private static void allowMany(Content body) {
        if (body.hasMediaType(Items.LINES)) {
            Schema item = body.getMediaType(Items.LINES).getSchema();
            Schema array = OASFactory.createSchema().addType(SchemaType.ARRAY).items(item);
            body.addMediaType(
                    "application/json",
                    OASFactory.createMediaType()
                            .schema(OASFactory.createSchema().addOneOf(item).addOneOf(array)));
        }
    }

    /** The generator does not read JSpecify: a component may be null or absent if it is nullable, and else is required. */
    private static void followNullability(ClassInfo type, Schema schema) {
        for (RecordComponentInfo component : type.recordComponentsInDeclarationOrder()) {
            String name = Optional.ofNullable(component.field().annotation(JsonProperty.class))
                    .map(renamed -> renamed.value().asString())
                    .orElse(component.name());
            if (component.type().annotations().stream()
                    .anyMatch(mark -> mark.name().local().equals("Nullable"))) {
                schema.addProperty(
                        name, orNull(requireNonNull(schema.getProperties().get(name))));
            } else {
                schema.addRequired(name);
            }
        }
    }

    private static Schema orNull(Schema value) {
        return value.getType() != null && value.getEnumeration() == null && value.getRef() == null
                ? value.addType(SchemaType.NULL)
                : OASFactory.createSchema()
                        .description(value.getDescription())
                        .addAnyOf(value)
                        .addAnyOf(OASFactory.createSchema().addType(SchemaType.NULL));
    }

    /** A record is known by the name in its annotation or by its own, and a page of a list by its record's and more. */
    private Optional<ClassInfo> recordNamed(String name) {
        String wanted = name.startsWith("Listing") ? "Listing" : name;
        return classes.getKnownClasses().stream()
                .filter(type -> type.isRecord() && type.name().toString().startsWith("dev.tipoff."))
                .filter(type -> wanted.equals(schemaName(type)))
                .max(Comparator.comparing(type -> type.hasDeclaredAnnotation(SCHEMA)));
    }

    private static String schemaName(ClassInfo type) {
        AnnotationInstance schema = type.declaredAnnotation(SCHEMA);
        return schema != null && schema.value("name") != null
                ? schema.value("name").asString()
                : type.simpleName();
    }
}
