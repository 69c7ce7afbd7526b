package dev.tipoff.core.fields;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.input.Text;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one article has in the site's own fields, in the order of their names. */
public record ArticleFields(List<Entry> entries) {
    /** @param values at least one */
    public record Entry(SiteField field, List<FieldValue> values) {}

    public static final ArticleFields NONE = new ArticleFields(List.of());

    private static final int MOST_VALUES = 1000;
    private static final int LONGEST_KEYWORD = 2000;

    /**
     * Reads an article's {@code fields}, and ignores those that are not declared.
     *
     * @throws BadInput that names the field at fault
     */
    public static ArticleFields read(@Nullable JsonNode json, SiteFields declared) {
        // Some languages write an empty object as an empty list.
        if (json == null || declared.isEmpty() || (json.isContainerNode() && json.isEmpty())) {
            return NONE;
        }
        Fields given = new Fields("fields", json);
        return new ArticleFields(declared.all().stream()
                .map(field -> new Entry(field, values(field, given.get(field.name()))))
                .filter(entry -> !entry.values().isEmpty())
                .toList());
    }

    /** As {@link #stored} wrote them, whatever is declared today. */
    public static ArticleFields ofStored(JsonNode stored) {
        return read(stored.get("values"), SiteFields.read("types", stored.path("types")));
    }

    /** In the public format: one value, or a list of several. */
    public ObjectNode json() {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        for (Entry entry : entries) {
            List<JsonNode> values =
                    entry.values().stream().map(FieldValue::json).toList();
            json.set(
                    entry.field().name(),
                    values.size() == 1 ? values.get(0) : json.arrayNode().addAll(values));
        }
        return json;
    }

    public ObjectNode stored() {
        return JsonNodeFactory.instance
                .objectNode()
                .<ObjectNode>set(
                        "types",
                        new SiteFields(entries.stream().map(Entry::field).toList()).json())
                .set("values", json());
    }

    public Stream<FieldValue> of(SiteField field) {
        return entries.stream()
                .filter(entry -> entry.field().indexName().equals(field.indexName()))
                .flatMap(entry -> entry.values().stream());
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    private static List<FieldValue> values(SiteField field, @Nullable JsonNode given) {
        String name = "fields." + field.name();
        if (given != null && given.isArray() && given.size() > MOST_VALUES) {
            throw new OverLimit(name + " has " + given.size() + " values, and the limit is " + MOST_VALUES + ".");
        }
        return Stream.ofNullable(given)
                .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
                .filter(value -> !value.isNull()
                        && !(value.isTextual() && Text.oneLine(value.asText()).isEmpty()))
                .map(value -> value(name, field.type(), value))
                .distinct()
                .toList();
    }

    private static FieldValue value(String name, FieldType type, JsonNode value) {
        return switch (type) {
            case KEYWORD ->
                keyword(name, Text.oneLine(value.isBoolean() ? value.asText() : Fields.scalar(name, value)));
            case BOOLEAN -> new FieldValue.Flag(Fields.flag(name, value));
            case DATE -> FieldValue.Moment.parse(name, Fields.scalar(name, value));
            case NUMBER ->
                FieldValue.Decimal.parse(value.asText())
                        .orElseThrow(() -> new BadInput(
                                name + " must be a number, such as 1200 or 2.5, not " + Fields.describe(value) + "."));
            case LOCATION ->
                point(name, value)
                        .orElseThrow(() -> new BadInput(name
                                + " must be a place, such as {\"lat\": 48.2, \"lon\": 16.4}, with lat from -90 to 90"
                                + " and lon from -180 to 180. It is "
                                + Text.quote(value.isTextual() ? value.asText() : value.toString()) + "."));
        };
    }

    private static FieldValue keyword(String name, String text) {
        return new FieldValue.Keyword(Text.limited(name, text, LONGEST_KEYWORD));
    }

    private static Optional<FieldValue.Point> point(String name, JsonNode value) {
        if (!value.isObject()) {
            return FieldValue.Point.parse(value.asText());
        }
        Fields parts = new Fields(name, value);
        JsonNode lat = parts.get(parts.nameInUse("lat", "latitude"));
        JsonNode lon = parts.get(parts.nameInUse("lon", "lng", "longitude"));
        return lat == null || lon == null ? Optional.empty() : FieldValue.Point.parse(lat.asText(), lon.asText());
    }
}
