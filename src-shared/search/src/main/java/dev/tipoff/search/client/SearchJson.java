package dev.tipoff.search.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shorthand for the shapes that Elasticsearch's requests are made of. */
public final class SearchJson {

    static final ObjectMapper MAPPER = new ObjectMapper();

    private SearchJson() {}

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static ObjectNode object(String name, JsonNode value) {
        return object().set(name, value);
    }

    public static ArrayNode strings(Collection<String> values) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        values.forEach(array::add);
        return array;
    }

    public static ObjectNode term(String field, String value) {
        return object("term", object().put(field, value));
    }

    public static ObjectNode ids(Collection<String> ids) {
        return object("ids", object("values", strings(ids)));
    }

    public static ObjectNode range(String field, String comparison, Instant time) {
        return object("range", object(field, object().put(comparison, time.toString())));
    }

    /** All of one list and none of the other, unscored. */
    public static ObjectNode filter(List<? extends JsonNode> all, List<? extends JsonNode> none) {
        ObjectNode bool = object();
        bool.putArray("filter").addAll(all);
        if (!none.isEmpty()) {
            bool.putArray("must_not").addAll(none);
        }
        return object("bool", bool);
    }

    /** At least one of them, so nothing where there is none. */
    public static ObjectNode any(List<? extends JsonNode> options) {
        ObjectNode bool = object().put("minimum_should_match", 1);
        bool.putArray("should").addAll(options);
        return options.isEmpty() ? none() : object("bool", bool);
    }

    public static ObjectNode none() {
        return object("match_none", object());
    }

    public static ObjectNode not(JsonNode query) {
        return filter(List.of(), List.of(query));
    }

    public static ObjectNode terms(String field, Collection<String> values) {
        return object("terms", object(field, strings(values)));
    }

    public static ObjectNode exists(String field) {
        return object("exists", object().put("field", field));
    }

    public static Stream<JsonNode> hits(JsonNode answer) {
        return answer.path("hits").path("hits").valueStream();
    }

    public static void putTime(ObjectNode node, String name, @Nullable Instant time) {
        if (time != null) {
            node.put(name, time.toString());
        }
    }

    public static @Nullable Instant time(JsonNode node) {
        return node.isTextual() ? Instant.parse(node.asText()) : null;
    }

    static byte[] bytes(JsonNode node) {
        try {
            return MAPPER.writeValueAsBytes(node);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
