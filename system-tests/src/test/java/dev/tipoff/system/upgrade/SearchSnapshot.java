package dev.tipoff.system.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.List;

/** An install's indices, with their settings, mappings, aliases and documents. */
record SearchSnapshot(FixtureFolder folder, String address) {
    record SavedIndex(String name, JsonNode definition) {}

    record SavedDocument(String index, String id, JsonNode source) {}

    /** The cluster sets these, and refuses to be given them. */
    private static final List<String> ASSIGNED =
            List.of("uuid", "version", "creation_date", "provided_name", "routing");

    void save() throws IOException {
        List<SavedIndex> indices = new ArrayList<>();
        call("GET", FixtureFolder.PREFIX + "*", "").properties().forEach(index -> {
            ((ObjectNode) index.getValue().at("/settings/index")).remove(ASSIGNED);
            indices.add(new SavedIndex(index.getKey(), index.getValue()));
        });
        call("POST", FixtureFolder.PREFIX + "*/_refresh", "");
        folder.write("search-indices", indices);
        folder.write(
                "search-documents",
                call("GET", FixtureFolder.PREFIX + "*/_search?size=1000", "")
                        .at("/hits/hits")
                        .valueStream()
                        .map(hit -> new SavedDocument(
                                hit.path("_index").asText(), hit.path("_id").asText(), hit.path("_source")))
                        .toList());
    }

    void restore() throws IOException {
        for (SavedIndex index : folder.read("search-indices", SavedIndex.class)) {
            call("PUT", index.name(), index.definition().toString());
        }
        for (SavedDocument document : folder.read("search-documents", SavedDocument.class)) {
            call(
                    "PUT",
                    document.index() + "/_doc/" + URLEncoder.encode(document.id(), UTF_8),
                    document.source().toString());
        }
        call("POST", FixtureFolder.PREFIX + "*/_refresh", "");
    }

    private JsonNode call(String method, String path, String body) {
        return Json.read(
                Http.body(Http.to("http://" + address + "/" + path)
                        .header("Content-Type", "application/json")
                        .method(method, BodyPublishers.ofString(body))),
                JsonNode.class);
    }
}
