package dev.tipoff.search.articles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.query.Query;
import dev.tipoff.search.client.SearchJson;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns a parsed query into Elasticsearch's. Users' text is only ever the value of a query, never its syntax. */
public final class QueryCompiler {

    private static final int PREFIX_EXPANSIONS = 1000;

    /**
     * Elasticsearch refuses a query that is over 20 deep, and one level of brackets can take three. It parses the content
     * of a {@code wrapper} query by itself, and counts from zero there.
     */
    private static final int DEEPEST = 14;

    /** Nearly every English article has these, so they rule no alert out. The list affects speed and highlights alone. */
    private static final Set<String> SMALL_WORDS = Set.of(
            "a an and are as at be by for from has have in is it its of on or s that the this to was were will with"
                    .split(" "));

    private QueryCompiler() {}

    public static ObjectNode compile(Query query) {
        return compile(query, 0);
    }

    /** @param depth how many groups are around it, since the last wrapper */
    private static ObjectNode compile(Query query, int depth) {
        if (query instanceof Query.Word word) {
            // One token gives a term query, and several give the phrase that a split word is.
            return phrase(stemmed(word.scope()), word.text());
        }
        if (query instanceof Query.Phrase phrase) {
            return phrase(exact(phrase.scope()), phrase.text());
        }
        if (query instanceof Query.Near near) {
            ObjectNode words = SearchJson.object()
                    .put("query", near.text())
                    .put("ordered", false)
                    .put("max_gaps", near.distance() - 1);
            return SearchJson.object(
                    "intervals", SearchJson.object(exact(near.scope()), SearchJson.object("match", words)));
        }
        if (query instanceof Query.Prefix prefix) {
            return prefix(prefix);
        }
        if (query instanceof Query.Value value) {
            return SearchJson.term(value.facet().name().toLowerCase(Locale.ROOT), value.value());
        }
        if (depth == DEEPEST) {
            byte[] inner = compile(query).toString().getBytes(UTF_8);
            return SearchJson.object(
                    "wrapper",
                    SearchJson.object().put("query", Base64.getEncoder().encodeToString(inner)));
        }
        if (query instanceof Query.All all) {
            return all(all, depth + 1);
        }
        ObjectNode any = SearchJson.object().put("minimum_should_match", 1);
        any.putArray("should").addAll(compile(((Query.Any) query).options(), depth + 1));
        return SearchJson.object("bool", any);
    }

    /**
     * Small words are required by a double negation, which the percolator does not index. So it no longer reads through
     * every alert that has "of" for each article, and checks that word only for alerts whose other words are there.
     */
    private static ObjectNode all(Query.All all, int depth) {
        Map<Boolean, List<Query>> small = all.required().stream()
                .collect(Collectors.partitioningBy(part -> part instanceof Query.Word word
                        && SMALL_WORDS.contains(word.text().toLowerCase(Locale.ROOT))));
        List<Query> telling = requireNonNull(small.get(false));
        if (telling.isEmpty()) {
            return SearchJson.filter(compile(all.required(), depth), compile(all.excluded(), depth));
        }
        List<ObjectNode> excluded = new ArrayList<>(compile(all.excluded(), depth));
        compile(requireNonNull(small.get(true)), depth)
                .forEach(word -> excluded.add(SearchJson.filter(List.of(), List.of(word))));
        return SearchJson.filter(compile(telling, depth), excluded);
    }

    private static List<ObjectNode> compile(List<Query> queries, int depth) {
        return queries.stream().map(query -> compile(query, depth)).toList();
    }

    /**
     * The percolator cannot index a prefix, and would try it on every article. So it is paired with its first three
     * letters as a term, which can be. Unlike a {@code prefix} query, these two kinds analyse their text.
     */
    private static ObjectNode prefix(Query.Prefix prefix) {
        ObjectNode text = SearchJson.object().put("query", prefix.text());
        ObjectNode whole = prefix.splits()
                ? SearchJson.object(
                        "match_phrase_prefix",
                        SearchJson.object(exact(prefix.scope()), text.put("max_expansions", PREFIX_EXPANSIONS)))
                : SearchJson.object("match_bool_prefix", SearchJson.object(exact(prefix.scope()), text));
        ObjectNode start = SearchJson.object(
                "match",
                SearchJson.object(
                        "text.start",
                        SearchJson.object().put("query", prefix.text()).put("operator", "and")));
        return SearchJson.filter(List.of(start, whole), List.of());
    }

    private static ObjectNode phrase(String field, String text) {
        return SearchJson.object("match_phrase", SearchJson.object().put(field, text));
    }

    private static String stemmed(Query.Scope scope) {
        return scope == Query.Scope.TITLE ? "title" : "text";
    }

    private static String exact(Query.Scope scope) {
        return stemmed(scope) + ".exact";
    }
}
