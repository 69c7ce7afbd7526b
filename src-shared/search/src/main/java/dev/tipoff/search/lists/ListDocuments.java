package dev.tipoff.search.lists;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.query.NamedList;
import dev.tipoff.search.client.SearchJson;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The documents of the list index: a catalogue of all lists, and each list under its revision. */
final class ListDocuments {
    static final String CATALOGUE = "catalogue";

    /** The field of the catalogue that changes whenever it does. */
    static final String DIGEST = "digest";

    private ListDocuments() {}

    static ObjectNode catalogue(List<NamedList.Summary> lists) {
        ObjectNode revisions = SearchJson.object();
        lists.stream()
                .sorted(Comparator.comparing(NamedList.Summary::name))
                .forEach(list -> revisions.put(list.name(), list.revision()));
        // As text, since a name may hold a dot.
        return SearchJson.object().put(DIGEST, Sha256.key(revisions.toString())).put("revisions", revisions.toString());
    }

    /** By the lists' names. */
    static Map<String, String> revisions(JsonNode catalogue) {
        return JsonInput.parse(catalogue.at("/_source/revisions").asText("{}"))
                .propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, list -> list.getValue().asText()));
    }

    static String digest(JsonNode catalogue) {
        return catalogue.path("_source").path(DIGEST).asText();
    }

    static ObjectNode of(NamedList list) {
        return SearchJson.object()
                .put("name", list.name())
                .put("public", list.isPublic())
                .set("entries", SearchJson.strings(list.entries()));
    }

    static NamedList read(JsonNode document) {
        JsonNode source = document.path("_source");
        return new NamedList(
                source.path("name").asText(),
                source.path("public").asBoolean(),
                source.path("entries").valueStream().map(JsonNode::asText).toList());
    }

    static boolean exists(JsonNode document) {
        return document.path("found").asBoolean();
    }
}
