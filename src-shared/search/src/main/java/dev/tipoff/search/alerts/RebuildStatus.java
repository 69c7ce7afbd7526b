package dev.tipoff.search.alerts;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.search.client.SearchJson;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where the latest rebuild of the alert index stands. It is kept in the {@code _meta} of an index, so every process
 * gives the same answer.
 *
 * @param index the index that alerts are matched against now, or an empty text while that is lost
 * @param copied how many alerts were written to the new index
 * @param total how many the old index had at the start, and no less than were copied
 */
@RegisterForReflection
public record RebuildStatus(
        Phase state,
        String index,
        int shards,
        long copied,
        long total,
        @Nullable Instant startedAt,
        @Nullable Instant updatedAt,
        @Nullable String detail) {

    @RegisterForReflection
    public enum Phase {
        NONE,
        COPYING,
        SWITCHING,
        DONE,
        FAILED;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static RebuildStatus read(JsonNode mappings, String index, int shards) {
        JsonNode meta = mappings.path("_meta").path("rebuild");
        return new RebuildStatus(
                Phase.valueOf(meta.path("state").asText("none").toUpperCase(Locale.ROOT)),
                index,
                shards,
                meta.path("copied").asLong(),
                meta.path("total").asLong(),
                SearchJson.time(meta.path("startedAt")),
                SearchJson.time(meta.path("updatedAt")),
                meta.path("detail").textValue());
    }

    ObjectNode asMeta() {
        ObjectNode meta = SearchJson.object()
                .put("state", state.label())
                .put("copied", copied)
                .put("total", total)
                .put("detail", detail);
        SearchJson.putTime(meta, "startedAt", startedAt);
        SearchJson.putTime(meta, "updatedAt", updatedAt);
        return SearchJson.object("_meta", SearchJson.object("rebuild", meta));
    }

    RebuildStatus at(Phase phase, long nowCopied, Instant now, @Nullable String why) {
        return new RebuildStatus(phase, index, shards, nowCopied, Math.max(total, nowCopied), startedAt, now, why);
    }
}
