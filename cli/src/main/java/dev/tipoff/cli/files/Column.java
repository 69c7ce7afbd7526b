package dev.tipoff.cli.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import java.util.List;
import java.util.Optional;

/**
 * A CSV column that Tipoff knows.
 *
 * @param field its name in JSON, or a path such as {@code fields.place.lat}
 * @param synonyms other headings for it, which count where no column has the field's own name
 */
record Column(String field, Kind kind, List<String> synonyms) {

    enum Kind {
        ID,
        TEXT,
        /** Text in which line breaks are normal. */
        PROSE,
        LIST,
        /** A list in which a comma may also part a surname from a first name. */
        NAMES,
        DATE,
        DATES,
        NUMBERS,
        PLACES,
        /** One half of a place. */
        DEGREES,
        JSON
    }

    Column(String field, Kind kind, String... synonyms) {
        this(field, kind, List.of(synonyms));
    }

    /** A heading such as {@code #}, with no letter or digit, is only itself. */
    static boolean sameName(String heading, String name) {
        String key = Fields.key(name);
        return key.isEmpty() ? heading.equals(name) : Fields.key(heading).equals(key);
    }

    /** The object's own spelling of a name. */
    static Optional<String> keyIn(JsonNode object, String name) {
        return object.has(name)
                ? Optional.of(name)
                : object.propertyStream()
                        .map(property -> property.getKey())
                        .filter(key -> sameName(key, name))
                        .findFirst();
    }

    /** They are the same, or one is a part of the other. */
    boolean overlaps(Column other) {
        return (field + '.').startsWith(other.field + '.') || other.field.startsWith(field + '.');
    }

    void put(ObjectNode record, JsonNode value) {
        List<String> path = List.of(field.split("\\."));
        ObjectNode parent = record;
        for (String name : path.subList(0, path.size() - 1)) {
            String key = keyIn(parent, name).orElse(name);
            JsonNode held = parent.path(key);
            if (held instanceof ObjectNode object) {
                parent = object;
            } else if (held.isEmpty() && held.asText("").isEmpty()) {
                parent = parent.putObject(key);
            } else {
                throw new BadInput(
                        name + " must be a JSON object to take " + field + ", not " + Fields.describe(held) + ".");
            }
        }
        parent.set(path.get(path.size() - 1), value);
    }
}
