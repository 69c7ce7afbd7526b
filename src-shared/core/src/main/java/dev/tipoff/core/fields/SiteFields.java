package dev.tipoff.core.fields;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.text.OneLine;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Some fields of the site's own, in the order of their names: those that it declares, or that a query was saved with. */
public record SiteFields(List<SiteField> all) {
    public static final SiteFields NONE = new SiteFields(List.of());

    private static final int MOST = 100;

    /** A query gives these another meaning. */
    private static final Set<String> RESERVED =
            Set.of("title intitle case list site category tag author lang source http https".split(" "));

    public SiteFields {
        all = all.stream().sorted(Comparator.comparing(SiteField::key)).toList();
    }

    /**
     * @param where the text that stands before each name, for an error
     * @param types each type's label, by the field's name
     */
    public static SiteFields of(String where, Map<String, String> types) {
        if (types.size() > MOST) {
            throw new OverLimit(where + "* has " + types.size() + " fields, and the limit is " + MOST + ".");
        }
        Map<String, SiteField> byKey = new HashMap<>();
        types.forEach((name, type) -> {
            String what = where + OneLine.of(name, 60);
            SiteField field = new SiteField(name, FieldType.named(what, type));
            if (!name.matches(SiteField.NAME)) {
                throw new BadInput(what
                        + " needs another name: a letter from a to z, and then up to 39 of those, digits, _ or -.");
            }
            if (RESERVED.contains(field.key())) {
                throw new BadInput(
                        what + " needs another name, since " + field.key() + ": is a part of the query language.");
            }
            SiteField same = byKey.put(field.key(), field);
            if (same != null) {
                throw new BadInput(what + " and " + same.name() + " are two spellings of one name. Remove one.");
            }
        });
        return new SiteFields(List.copyOf(byKey.values()));
    }

    /** As {@link #json} wrote them. */
    public static SiteFields read(String where, JsonNode types) {
        if (!types.isObject() && !types.isMissingNode()) {
            throw new BadInput(where + " must be an object, such as {\"rent\": \"number\"}.");
        }
        return of(
                where + '.',
                types.propertyStream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, field -> field.getValue().asText())));
    }

    /** Each type's label, by the field's name. */
    public Map<String, String> types() {
        Map<String, String> types = new TreeMap<>();
        all.forEach(field -> types.put(field.name(), field.type().label()));
        return types;
    }

    public ObjectNode json() {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        types().forEach(json::put);
        return json;
    }

    public Optional<SiteField> named(String name) {
        String key = Fields.key(name);
        return all.stream().filter(field -> field.key().equals(key)).findFirst();
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }
}
