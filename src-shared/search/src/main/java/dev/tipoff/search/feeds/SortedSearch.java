package dev.tipoff.search.feeds;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.SearchJson;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads every hit of a search, a page at a time. */
final class SortedSearch {

    private static final int PAGE = 1_000;

    private SortedSearch() {}

    /** @param field a keyword that no two hits share. An index from an older snapshot may lack it */
    static <T> Uni<List<T>> all(
            Elasticsearch cluster, String index, ObjectNode search, String field, Function<JsonNode, T> read) {
        ObjectNode page = search.deepCopy().put("size", PAGE);
        page.putObject("sort").putObject(field).put("unmapped_type", "keyword");
        return cluster.search(index, page).chain(answer -> {
            List<T> found = SearchJson.hits(answer).map(read).toList();
            if (found.size() < PAGE) {
                return Uni.createFrom().item(found);
            }
            page.set("search_after", answer.at("/hits/hits/" + (PAGE - 1) + "/sort"));
            return all(cluster, index, page, field, read)
                    .map(rest -> Stream.concat(found.stream(), rest.stream()).toList());
        });
    }
}
