package dev.tipoff.search.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Pause;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.SearchJson;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The alert index that is in use, and the one that is being built to replace it. Each step here is atomic in the cluster.
 * An index gets the alias that matching uses only once it is complete.
 *
 * <p>Switching needs the new index and removes the old one. Discarding needs the old index and removes the new one. So
 * of two processes that try one each, exactly one succeeds, however long either has stalled.
 */
@Singleton
public class AlertGenerations {

    /** @param id differs for an index of the same name that was made anew or restored */
    public record Generation(String name, String id) {}

    /**
     * @param live none where the index is lost, and several where one was restored beside another
     * @param building the new index, while there is one
     */
    public record View(
            RebuildStatus status,
            List<Generation> live,
            @Nullable Generation building) {}

    private final Elasticsearch cluster;
    private final Indices indices;

    public AlertGenerations(Elasticsearch cluster, Indices indices) {
        this.cluster = cluster;
        this.indices = indices;
    }

    /** Writing through an alias keeps a late write from bringing a discarded index back. */
    static String writeAlias(String index) {
        return index + "-inlet";
    }

    public Uni<View> look() {
        return cluster.call("GET", "/" + indices.alerts() + "," + indices.alertRebuild() + "?ignore_unavailable=true")
                .map(found -> {
                    List<Generation> live = holders(found, indices.alerts());
                    Optional<Generation> building =
                            holders(found, indices.alertRebuild()).stream().findFirst();
                    String inUse = live.isEmpty() ? "" : live.get(0).name();
                    return new View(
                            RebuildStatus.read(
                                    found.path(building.map(Generation::name).orElse(inUse))
                                            .path("mappings"),
                                    inUse,
                                    found.path(inUse)
                                            .at("/settings/index/number_of_shards")
                                            .asInt()),
                            live,
                            building.orElse(null));
                });
    }

    /** From here on, an index of format version 1 refuses that version's writes, and all that it holds can be listed. */
    public Uni<Void> takeOver(Generation released) {
        return together(serve(released.name()))
                // For the writes that had passed the alias already.
                .chain(() -> Pause.of(Duration.ofSeconds(1)))
                .chain(() -> cluster.refresh(released.name()));
    }

    public Uni<Void> remove(Generation outdated) {
        return together(Stream.of(removal(outdated.name())));
    }

    /** It fails while another is being built, since an alias has one write index at most. */
    Uni<Generation> create(RebuildStatus status) {
        String name = indices.newAlertIndex();
        ObjectNode index = indices.alertDefinition(writeAlias(name));
        index.withObjectProperty("aliases").putObject(indices.alertRebuild()).put("is_write_index", true);
        index.withObjectProperty("mappings").setAll(status.asMeta());
        return cluster.call("PUT", "/" + name, index)
                .chain(() -> cluster.call("GET", "/" + name + "/_settings"))
                .map(found -> generation(name, found.path(name)));
    }

    Uni<Void> note(String index, RebuildStatus status) {
        return cluster.call("PUT", "/" + index + "/_mapping", status.asMeta()).replaceWithVoid();
    }

    Uni<Void> switchOver(List<Generation> live, String built) {
        return together(Stream.of(
                        serve(built),
                        Stream.of(
                                alias("remove", built, indices.alertRebuild()),
                                alias("remove", built, writeAlias(built))),
                        live.stream().map(old -> removal(old.name())))
                .flatMap(actions -> actions));
    }

    /** It also lifts the write block that a rebuild of format version 1 sets for its last step. */
    Uni<Void> discard(List<Generation> live, String building) {
        return together(Stream.concat(live.stream().map(old -> readAlias(old.name())), Stream.of(removal(building))))
                .chain(() -> Each.run(
                        live,
                        1,
                        old -> cluster.call(
                                        "PUT",
                                        "/" + old.name() + "/_settings",
                                        SearchJson.object().putNull("index.blocks.write"))
                                .replaceWithVoid()));
    }

    private Stream<ObjectNode> serve(String index) {
        return Stream.of(readAlias(index), alias("add", index, indices.alertWrites()));
    }

    private ObjectNode readAlias(String index) {
        ObjectNode action = alias("add", index, indices.alerts());
        action.withObjectProperty("add").put("is_write_index", false);
        return action;
    }

    private Uni<Void> together(Stream<ObjectNode> actions) {
        ObjectNode request = SearchJson.object();
        request.putArray("actions").addAll(actions.toList());
        return cluster.call("POST", "/_aliases", request).replaceWithVoid();
    }

    private static ObjectNode alias(String action, String index, String alias) {
        return SearchJson.object(action, SearchJson.object().put("index", index).put("alias", alias));
    }

    private static ObjectNode removal(String index) {
        return SearchJson.object("remove_index", SearchJson.object().put("index", index));
    }

    private static List<Generation> holders(JsonNode indices, String alias) {
        return indices.propertyStream()
                .filter(index -> index.getValue().path("aliases").has(alias))
                .map(index -> generation(index.getKey(), index.getValue()))
                .toList();
    }

    /** A restore over a closed index keeps its UUID, and gives it a new one for its history. */
    private static Generation generation(String name, JsonNode index) {
        JsonNode settings = index.at("/settings/index");
        return new Generation(
                name,
                settings.path("uuid").asText() + settings.at("/history/uuid").asText());
    }
}
