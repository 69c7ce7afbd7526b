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
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The percolator as one would first use it: scored, on two fields, in sorted pages of ten. It shares nothing
 * with Tipoff but the analysis of words.
 */
final class PlainLoop implements Baseline {
    private static final int PAGE = 10;
    private static final List<String> FIELDS = List.of("title", "body");
    private static final String EXACT = ".exact";

    /** As many as Tipoff's import writes between two refreshes, so that both indices grow their segments alike. */
    private static final int BATCH = 500;

    private final SearchClient cluster;
    private final String index;

    PlainLoop(SearchClient cluster, String index) {
        this.cluster = cluster;
        this.index = index;
    }

    /** Creates the index, with the analysis of another. */
    void load(List<SearchSpec> queries, String analysedLike) {
        ObjectNode definition = definition();
        if (SearchSpec.anyExact(queries)) {
            for (String field : FIELDS) {
                definition
                        .withObject("/mappings/properties/" + field + "/fields/exact")
                        .put("type", "text")
                        .put("analyzer", "exact");
            }
        }
        definition
                .withObjectProperty("settings")
                .set("analysis", cluster.get("/" + analysedLike + "/_settings").findValue("analysis"));
        cluster.call("PUT", "/" + index, definition.toString());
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
        search.putObject("query")
                .putObject("percolate")
                .put("field", "query")
                .putObject("document")
                .put("title", article.title())
                .put("body", article.body());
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
        if (part instanceof SearchSpec.Phrase phrase) {
            return inEitherField(phrase.text(), EXACT);
        }
        if (part instanceof SearchSpec.Prefix prefix) {
            return anyOf(FIELDS.stream().map(field -> {
                ObjectNode query = JSON.createObjectNode();
                query.putObject("prefix").put(field + EXACT, prefix.start());
                return query;
            }));
        }
        if (part instanceof SearchSpec.Either either) {
            return anyOf(Stream.of(either.one(), either.other()).map(word -> inEitherField(word, "")));
        }
        return inEitherField(part instanceof SearchSpec.Without without ? without.word() : part.typed(), "");
    }

    /** For a single word, the type matters only if analysis splits it. */
    private static ObjectNode inEitherField(String text, String subfield) {
        ObjectNode query = JSON.createObjectNode();
        ArrayNode fields = query.putObject("multi_match")
                .put("query", text)
                .put("type", "phrase")
                .putArray("fields");
        FIELDS.forEach(field -> fields.add(field + subfield));
        return query;
    }

    private static ObjectNode anyOf(Stream<ObjectNode> options) {
        ObjectNode query = JSON.createObjectNode();
        query.putObject("bool").putArray("should").addAll(options.toList());
        return query;
    }

    private static ObjectNode definition() {
        try (InputStream resource = PlainLoop.class.getResourceAsStream("plain-loop.json")) {
            return JSON.readValue(resource, ObjectNode.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
