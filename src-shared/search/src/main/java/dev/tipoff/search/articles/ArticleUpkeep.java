package dev.tipoff.search.articles;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.flow.Each;
import dev.tipoff.search.analysis.Analysis;
import dev.tipoff.search.client.Bulk;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.search.client.Stored;
import dev.tipoff.search.client.WriteResult;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Rewrites stored articles, a bounded step at a time. Each write is conditional, so any number of processes may take
 * steps at once, and none undoes an edit or a retraction. It needs neither scripts nor the reindex module.
 */
@Singleton
public class ArticleUpkeep {

    private static final int ARTICLES_A_STEP = 1000;

    /** Each may have half a megabyte of text, and ten times that of terms. */
    private static final int ARTICLES_IN_MEMORY = 4;

    private final Elasticsearch cluster;
    private final Indices indices;
    private final Analysis analysis;

    public ArticleUpkeep(Elasticsearch cluster, Indices indices, Analysis analysis) {
        this.analysis = analysis;
        this.cluster = cluster;
        this.indices = indices;
    }

    /**
     * Removes the text of articles that came in, and were last matched, before the cutoff. Their state stays, since
     * nothing else could tell such an article from a new one when it comes again.
     *
     * @return how many this call expired
     */
    public Uni<Integer> expire(Instant cutoff, Instant now) {
        JsonNode due = SearchJson.filter(
                List.of(SearchJson.range("receivedAt", "lt", cutoff)),
                List.of(SearchJson.range("alertedAt", "gte", cutoff)));
        return rewrite(due, "asc", ArticleDocument.WITHOUT_TEXT, source -> ArticleDocument.expired(source, now));
    }

    /**
     * Analyses the articles again that have had another analysis than they would get now, newest first. That also makes
     * the URL searchable for those that were stored without its keys.
     *
     * @return for how many this call did
     */
    public Uni<Integer> analyseAgain() {
        return rewrite(
                analysis.outdated("receivedAt"), "desc", "*", source -> ArticleDocument.upToDate(source, analysis));
    }

    /** How many are left for {@link #analyseAgain}. */
    public Uni<Long> outdated() {
        return cluster.count(indices.articles(), analysis.outdated("receivedAt"));
    }

    private Uni<Integer> rewrite(JsonNode query, String order, String fields, UnaryOperator<JsonNode> change) {
        ObjectNode search = SearchJson.object("query", query)
                .put("size", ARTICLES_A_STEP)
                .put("track_total_hits", false)
                .put("_source", false)
                .put("seq_no_primary_term", true);
        search.putArray("sort").addObject().put("receivedAt", order);
        return cluster.search(indices.articles(), search)
                .chain(answer -> Each.slice(
                        SearchJson.hits(answer)
                                .map(hit -> Stored.of(hit.path("_id").asText(), hit))
                                .toList(),
                        ARTICLES_IN_MEMORY,
                        slice -> rewrite(slice, fields, change)))
                .map(results ->
                        (int) results.stream().filter(WriteResult::orThrow).count());
    }

    /** An article that has changed since the search saw it is left to the next step. */
    private Uni<List<WriteResult>> rewrite(List<Stored<String>> found, String fields, UnaryOperator<JsonNode> change) {
        return cluster.get(indices.articles(), found.stream().map(Stored::value).toList(), fields)
                .map(documents -> documents.stream()
                        .filter(document ->
                                found.contains(Stored.of(document.path("_id").asText(), document)))
                        .map(document -> Stored.of(document, document))
                        .map(stored -> new Bulk.Write(
                                stored.value().path("_id").asText(),
                                stored.revision(),
                                change.apply(stored.value().path("_source"))))
                        .toList())
                .chain(writes -> Bulk.write(cluster, indices.articles(), writes, false));
    }
}
