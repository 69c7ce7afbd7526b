package dev.tipoff.search.articles;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.query.FailedTerm;
import dev.tipoff.core.query.Query;
import dev.tipoff.search.client.Bulk;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.search.client.WriteResult;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds which terms of some queries a stored article has, by percolating it against each. A search of the article index
 * could disagree with an alert, since there a prefix expands to other articles' words as well, up to a limit.
 */
@Singleton
public class TermCheck {

    private static final int TERMS_AT_ONCE = 2000;

    private final Elasticsearch cluster;
    private final Indices indices;

    public TermCheck(Elasticsearch cluster, Indices indices) {
        this.cluster = cluster;
        this.indices = indices;
    }

    /** What {@link FailedTerm#of} takes. An article without text has no terms. */
    public Uni<Set<Query>> present(String articleId, Collection<Query> queries) {
        Set<Query> terms = queries.stream().flatMap(FailedTerm::termsOf).collect(Collectors.toSet());
        return cluster.get(
                        indices.articles(),
                        List.of(ArticleDocument.key(articleId)),
                        String.join(",", ArticleDocument.SEARCHABLE))
                .map(documents -> documents.get(0).path("_source"))
                .chain(text -> Each.slice(
                        text.isEmpty() ? Set.<Query>of() : terms, TERMS_AT_ONCE, slice -> among(slice, text)))
                .map(Set::copyOf);
    }

    private Uni<List<Query>> among(List<Query> terms, JsonNode text) {
        Map<String, Query> byId = terms.stream()
                .collect(Collectors.toMap(term -> UUID.randomUUID().toString(), Function.identity()));
        JsonNode percolate = SearchJson.object(
                "percolate", SearchJson.object().put("field", "query").set("document", text));
        ObjectNode search = SearchJson.object(
                        "query", SearchJson.filter(List.of(SearchJson.ids(byId.keySet()), percolate), List.of()))
                .put("size", terms.size())
                .put("_source", false);
        List<Bulk.Write> saves = byId.entrySet().stream()
                .map(term -> new Bulk.Write(
                        term.getKey(), null, SearchJson.object("query", QueryCompiler.compile(term.getValue()))))
                .toList();
        List<Bulk.Write> deletes =
                byId.keySet().stream().map(id -> new Bulk.Write(id, null, null)).toList();
        return Bulk.write(cluster, indices.previews(), saves, true)
                .invoke(results -> results.forEach(WriteResult::orThrow))
                .chain(() -> cluster.search(indices.previews(), search))
                .map(answer -> SearchJson.hits(answer)
                        .map(hit -> requireNonNull(byId.get(hit.path("_id").asText())))
                        .toList())
                .eventually(() -> Bulk.write(cluster, indices.previews(), deletes, false));
    }
}
