package dev.tipoff.search.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.query.Query;
import dev.tipoff.search.client.SearchJson;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns a parsed query into Elasticsearch's. Users' text is only ever the value of a query, never its syntax. */
abstract sealed class QueryCompiler permits TermCompiler, RawTextCompiler {

    /**
     * Elasticsearch refuses a query that is over 20 deep, and one level of brackets can take three. It parses the content
     * of a {@code wrapper} query by itself, and counts from zero there.
     */
    private static final int DEEPEST = 9;

    private static final int PREFIX_EXPANSIONS = 1000;

    /** Nearly every English article has these, so they rule no alert out. The list affects speed alone. */
    static final Set<String> SMALL_WORDS = Set.of(
            "a an and are as at be by for from has have in is it its of on or s that the this to was were will with"
                    .split(" "));

    /** For all but a group. */
    abstract ObjectNode leaf(Query query, int depth);

    /** Queries of which one matches where any of the options does. */
    List<ObjectNode> alternatives(List<Query> options, int depth) {
        return compile(options, depth);
    }

    ObjectNode compile(Query query) {
        return compile(query, 0);
    }

    static ObjectNode phrase(String field, String text) {
        return SearchJson.object("match_phrase", SearchJson.object().put(field, text));
    }

    static ObjectNode near(String field, String text, int gaps) {
        ObjectNode words =
                SearchJson.object().put("query", text).put("ordered", false).put("max_gaps", gaps);
        return SearchJson.object("intervals", SearchJson.object(field, SearchJson.object("match", words)));
    }

    static ObjectNode prefix(String field, String text, boolean severalWords) {
        ObjectNode query = SearchJson.object().put("query", text);
        return severalWords
                ? SearchJson.object(
                        "match_phrase_prefix", SearchJson.object(field, query.put("max_expansions", PREFIX_EXPANSIONS)))
                : SearchJson.object("match_bool_prefix", SearchJson.object(field, query));
    }

    /** The percolator indexes the first, which every match of the second also matches, and not a double negation. */
    static ObjectNode indexedBy(JsonNode indexed, JsonNode exact) {
        return SearchJson.filter(List.of(indexed), List.of(SearchJson.not(exact)));
    }

    static ObjectNode match(String field, String text, String operator) {
        return SearchJson.object(
                "match",
                SearchJson.object(field, SearchJson.object().put("query", text).put("operator", operator)));
    }

    /** @param depth how many groups are around it, since the last wrapper */
    ObjectNode compile(Query query, int depth) {
        if (!(query instanceof Query.All || query instanceof Query.Any)) {
            return leaf(query, depth);
        }
        if (depth == DEEPEST) {
            byte[] inner = compile(query).toString().getBytes(UTF_8);
            return SearchJson.object(
                    "wrapper",
                    SearchJson.object().put("query", Base64.getEncoder().encodeToString(inner)));
        }
        return query instanceof Query.All all
                ? all(all, depth + 1)
                : SearchJson.any(alternatives(((Query.Any) query).options(), depth + 1));
    }

    /**
     * Small words are required by a double negation, which the percolator does not index. So it no longer reads through
     * every alert that has "of" for each article, and checks that word only for alerts whose other words are there.
     */
    private ObjectNode all(Query.All all, int depth) {
        Map<Boolean, List<Query>> small = all.required().stream()
                .collect(Collectors.partitioningBy(
                        part -> part instanceof Query.Word word && SMALL_WORDS.contains(word.text())));
        List<Query> telling = requireNonNull(small.get(false));
        if (telling.isEmpty()) {
            return SearchJson.filter(compile(all.required(), depth), alternatives(all.excluded(), depth));
        }
        List<ObjectNode> excluded = new ArrayList<>(alternatives(all.excluded(), depth));
        compile(requireNonNull(small.get(true)), depth).forEach(word -> excluded.add(SearchJson.not(word)));
        return SearchJson.filter(compile(telling, depth), excluded);
    }

    private List<ObjectNode> compile(List<Query> queries, int depth) {
        return queries.stream().map(query -> compile(query, depth)).toList();
    }
}
