package dev.tipoff.search.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.search.client.SearchSettings;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The live alert index, and the one that is being built to replace it. Each step here is atomic in the cluster.
 *
 * <p>Switching needs the new index and removes the old one. Discarding needs the old index and removes the new one. So
 * of two processes that try one each, exactly one succeeds, however long either has stalled.
 */
@Singleton
class AlertGenerations {
    /**
     * @param building the new index, while there is one
     * @param blocked the live index takes no writes
     */
    record View(RebuildStatus status, @Nullable String building, boolean blocked) {
        String live() {
            return status.index();
        }
    }

    private final Elasticsearch cluster;
    private final Indices indices;
    private final SearchSettings settings;

    AlertGenerations(Elasticsearch cluster, Indices indices, SearchSettings settings) {
        this.cluster = cluster;
        this.indices = indices;
        this.settings = settings;
    }

    /** Writing through an alias keeps a late write from bringing a discarded index back. */
    static String writeAlias(String index) {
        return index + "-inlet";
    }

    Uni<View> look() {
        return cluster.call("GET", "/" + indices.alerts() + "," + lock() + "?ignore_unavailable=true")
                .map(found -> {
                    String live = holder(found, indices.alerts())
                            .orElseThrow(() -> Outage.of(cluster.name(), "it has no alias " + indices.alerts()));
                    Optional<String> building = holder(found, lock());
                    JsonNode liveSettings = found.path(live).at("/settings/index");
                    return new View(
                            RebuildStatus.read(
                                    found.path(building.orElse(live)).path("mappings"),
                                    live,
                                    liveSettings.path("number_of_shards").asInt()),
                            building.orElse(null),
                            liveSettings.at("/blocks/write").asBoolean());
                });
    }

    /** Gives the new index's name. It fails while another is being built, since an alias has one write index at most. */
    Uni<String> create(RebuildStatus status) {
        String name = Indices.firstOf(indices.alerts()) + "-"
                + UUID.randomUUID().toString().substring(0, 8);
        ObjectNode index = indices.definition(writeAlias(name), "alerts", settings.alertShards());
        index.withObjectProperty("aliases").putObject(lock()).put("is_write_index", true);
        index.withObjectProperty("mappings").setAll(status.asMeta());
        return cluster.call("PUT", "/" + name, index).replaceWith(name);
    }

    Uni<Void> note(String index, RebuildStatus status) {
        return cluster.call("PUT", "/" + index + "/_mapping", status.asMeta()).replaceWithVoid();
    }

    /** Unlike the setting that it makes, this call waits for the writes in flight. */
    Uni<Void> block(String live) {
        return cluster.call("PUT", "/" + live + "/_block/write")
                .invoke(answer -> {
                    if (!answer.at("/indices/0/blocked").asBoolean()) {
                        throw Outage.of(cluster.name(), "it did not stop the writes to " + live + ": " + answer);
                    }
                })
                .replaceWithVoid();
    }

    Uni<Void> unblock(String live) {
        return cluster.call(
                        "PUT", "/" + live + "/_settings", SearchJson.object().putNull("index.blocks.write"))
                .replaceWithVoid();
    }

    Uni<Void> switchOver(String live, String built) {
        return together(
                alias("add", built, indices.alerts()),
                alias("remove", built, lock()),
                alias("remove", built, writeAlias(built)),
                removal(live));
    }

    Uni<Void> discard(String live, String building) {
        return together(alias("add", live, indices.alerts()), removal(building));
    }

    private String lock() {
        return indices.alerts() + "-rebuild";
    }

    private Uni<Void> together(JsonNode... actions) {
        ObjectNode request = SearchJson.object();
        request.putArray("actions").addAll(List.of(actions));
        return cluster.call("POST", "/_aliases", request).replaceWithVoid();
    }

    private static JsonNode alias(String action, String index, String alias) {
        return SearchJson.object(action, SearchJson.object().put("index", index).put("alias", alias));
    }

    private static JsonNode removal(String index) {
        return SearchJson.object("remove_index", SearchJson.object().put("index", index));
    }

    private static Optional<String> holder(JsonNode indices, String alias) {
        return indices.propertyStream()
                .filter(index -> index.getValue().path("aliases").has(alias))
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
