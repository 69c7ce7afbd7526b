package dev.tipoff.bench.matching;

import static dev.tipoff.bench.matching.SearchClient.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.bench.run.BenchFailure;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.Hit;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.bench.workload.SearchSpec;
import dev.tipoff.core.install.Resources;
import dev.tipoff.text.match.Lookup;
import java.util.ArrayList;
import java.util.List;

/**
 * The percolator as one would first use it: scored, on two fields, in sorted pages of ten. It shares nothing
 * with Tipoff but the analysis of words.
 */
final class PlainLoop implements Baseline {
    private static final int PAGE = 10;
    private static final List<String> FIELDS = List.of("title", "body");
    private static final String EXACT = "Exact";

    /** As many as Tipoff's import writes between two refreshes, so that both indices grow their segments alike. */
    private static final int BATCH = 500;

    private final SearchClient cluster;
    private final String index;
    private boolean anyExact;

    PlainLoop(SearchClient cluster, String index) {
        this.cluster = cluster;
        this.index = index;
    }

    /** Creates the index. */
    void load(List<SearchSpec> queries) {
        anyExact = SharedAnalysis.anyExact(queries);
        cluster.call("PUT", "/" + index, Resources.text(PlainLoop.class, "plain-loop.json"));
        StepProgress progress = new StepProgress("loading the plain loop's queries", queries.size());
        for (int from = 0; from < queries.size(); from += BATCH) {
            StringBuilder bulk = new StringBuilder();
            for (int reader = from; reader < Math.min(from + BATCH, queries.size()); reader++) {
                bulk.append("{\"index\":{}}\n")
                        .append(stored(reader, queries.get(reader)))
                        .append('\n');
            }
            JsonNode answer = cluster.call("POST", "/" + index + "/_bulk?refresh=true", bulk.toString());
            if (answer.path("errors").asBoolean()) {
                throw new BenchFailure("Elasticsearch refused a query: " + answer.findValue("error"));
            }
            progress.reached(from);
        }
        progress.finish();
    }

    @Override
    public List<Hit> match(NumberedArticle article) {
        ObjectNode search = JSON.createObjectNode().put("size", PAGE);
        ObjectNode document = search.putObject("query")
                .putObject("percolate")
                .put("field", "query")
                .putObject("document");
        for (String field : FIELDS) {
            SharedAnalysis text = new SharedAnalysis(article.json().path(field).asText());
            document.putPOJO(field, text.words());
            if (anyExact) {
                document.putPOJO(field + EXACT, text.spellings());
            }
        }
        search.putArray("sort").add("_score").add("reader");
        List<Hit> hits = new ArrayList<>();
        while (true) {
            JsonNode page = cluster.call(
                            "POST", "/" + index + "/_search?allow_partial_search_results=false", search.toString())
                    .at("/hits/hits");
            page.forEach(hit ->
                    hits.add(new Hit(article.number(), hit.at("/_source/reader").asInt())));
            if (page.size() < PAGE) {
                return hits;
            }
            search.set("search_after", page.get(PAGE - 1).get("sort"));
        }
    }

    private static ObjectNode stored(int reader, SearchSpec search) {
        ObjectNode document = JSON.createObjectNode().put("reader", reader);
        ObjectNode all = document.putObject("query").putObject("bool");
        search.parts()
                .forEach(part -> all.withArrayProperty(part instanceof SearchSpec.Without ? "must_not" : "must")
                        .add(query(part)));
        return document;
    }

    private static ObjectNode query(SearchSpec.Part part) {
        List<ObjectNode> options = SharedAnalysis.lookups(part).stream()
                .map(PlainLoop::inEitherField)
                .toList();
        ObjectNode any = JSON.createObjectNode();
        any.putObject("bool").putArray("should").addAll(options);
        return options.size() == 1 ? options.get(0) : any;
    }

    private static ObjectNode inEitherField(Lookup lookup) {
        String type = lookup instanceof Lookup.AnyWord
                ? "best_fields"
                : lookup instanceof Lookup.Prefix ? "bool_prefix" : "phrase";
        ObjectNode query = JSON.createObjectNode();
        ArrayNode fields = query.putObject("multi_match")
                .put("query", String.join(" ", lookup.terms()))
                .put("type", type)
                .putArray("fields");
        FIELDS.forEach(field -> fields.add(SharedAnalysis.isExact(lookup) ? field + EXACT : field));
        return query;
    }
}
