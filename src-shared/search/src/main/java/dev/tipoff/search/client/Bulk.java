package dev.tipoff.search.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Several conditional writes in one request. Each ends by itself. */
public final class Bulk {

    /**
     * @param expected the revision to replace, or nothing where the document must be new
     * @param document nothing where it is to be deleted
     */
    public record Write(
            String id,
            Stored.@Nullable Revision expected,
            @Nullable JsonNode document) {}

    /** To be expected by a write that replaces whatever is there. */
    public static final Stored.Revision ANY = new Stored.Revision(-1, -1);

    private Bulk() {}

    /** @param refresh whether searches must see the writes by the time of the answer */
    public static Uni<List<WriteResult>> write(
            Elasticsearch cluster, String alias, List<Write> writes, boolean refresh) {
        if (writes.isEmpty()) {
            return Uni.createFrom().item(List.of());
        }
        List<JsonNode> lines = new ArrayList<>();
        for (Write write : writes) {
            ObjectNode target = SearchJson.object().put("_id", write.id());
            if (write.expected() != null && !write.expected().equals(ANY)) {
                target.put("if_seq_no", write.expected().sequence())
                        .put("if_primary_term", write.expected().primaryTerm());
            }
            String action = write.document() == null ? "delete" : write.expected() == null ? "create" : "index";
            lines.add(SearchJson.object(action, target));
            if (write.document() != null) {
                lines.add(write.document());
            }
        }
        // Without require_alias, a write after the index was deleted would create one with a guessed mapping.
        return cluster.lines("/" + alias + "/_bulk?require_alias=true&refresh=" + refresh, lines)
                .map(answer -> answer.path("items")
                        .valueStream()
                        .map(item -> outcome(cluster, item.elements().next()))
                        .toList());
    }

    private static WriteResult outcome(Elasticsearch cluster, JsonNode item) {
        int status = item.path("status").asInt();
        if (status == 409) {
            return new WriteResult.Conflict();
        }
        return item.has("error")
                ? new WriteResult.Failed(cluster.failure(status, item.path("error")))
                : new WriteResult.Done();
    }
}
