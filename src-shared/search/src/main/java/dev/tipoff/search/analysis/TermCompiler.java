package dev.tipoff.search.analysis;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.query.Query;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.match.Lookup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** For the fields of {@link ArticleTerms}, which Elasticsearch only cuts at spaces. */
final class TermCompiler extends QueryCompiler {

    /** Below the 1,024 clauses that Elasticsearch 7 allows one query by default. */
    private static final int TERMS_A_QUERY = 500;

    private final Language language;
    private final Set<String> needs = new TreeSet<>();

    TermCompiler(Language language) {
        this.language = language;
        needs.add(language.code());
    }

    /** The {@link Needs} of what it has compiled. */
    Set<String> needs() {
        return needs;
    }

    @Override
    ObjectNode text(Query.Text text) {
        List<ObjectNode> lookups = text.lookups(language).stream()
                .map(lookup -> compile(lookup, text.scope()))
                .toList();
        return lookups.size() == 1 ? lookups.get(0) : SearchJson.any(lookups);
    }

    @Override
    ObjectNode value(Query.Value value) {
        return SearchJson.term(read(ArticleTerms.VALUES), value.term());
    }

    /** Plain terms share one query for each field, which the percolator decides from its index alone. */
    @Override
    List<ObjectNode> alternatives(List<Query> options, int depth) {
        Map<String, Set<String>> plain = new TreeMap<>();
        List<Query> others = new ArrayList<>();
        for (Query option : options) {
            if (option instanceof Query.Text text && text.isPlain(language)) {
                text.lookups(language)
                        .forEach(lookup -> plain.computeIfAbsent(fieldOf(lookup, text.scope()), any -> new TreeSet<>())
                                .addAll(lookup.terms()));
            } else {
                others.add(option);
            }
        }
        List<ObjectNode> compiled = new ArrayList<>(super.alternatives(others, depth));
        plain.forEach((field, terms) ->
                Each.slices(terms, TERMS_A_QUERY).forEach(slice -> compiled.add(anyOf(field, slice))));
        return compiled;
    }

    private ObjectNode compile(Lookup lookup, Query.Scope scope) {
        String terms = String.join(" ", lookup.terms());
        String field = fieldOf(lookup, scope);
        if (lookup instanceof Lookup.AnyWord || isStart(lookup, scope)) {
            return anyOf(field, lookup.terms());
        }
        if (lookup instanceof Lookup.Near near) {
            return near(field, terms, near.gaps());
        }
        if (lookup instanceof Lookup.Prefix prefix) {
            ObjectNode whole = prefix(field, terms, lookup.terms().size() > 1);
            // The percolator cannot index a prefix, and would try it on every article.
            ObjectNode starts = match(read(ArticleTerms.STARTS), String.join(" ", prefix.starts()), "and");
            return prefix.starts().isEmpty() ? whole : SearchJson.filter(List.of(starts, whole), List.of());
        }
        return phrase(field, terms);
    }

    private String fieldOf(Lookup lookup, Query.Scope scope) {
        if (isStart(lookup, scope)) {
            return read(ArticleTerms.STARTS);
        }
        boolean byKeys = lookup instanceof Lookup.AnyWord || lookup instanceof Lookup.Keys;
        return read(byKeys ? ArticleTerms.words(scope) : ArticleTerms.phrases(scope));
    }

    private static boolean isStart(Lookup lookup, Query.Scope scope) {
        return scope == Query.Scope.ANYWHERE && lookup instanceof Lookup.Prefix prefix && prefix.isStart();
    }

    /** A {@code terms} query would be tried on every article, since the percolator cannot index it. */
    private static ObjectNode anyOf(String field, List<String> terms) {
        return terms.size() == 1 ? SearchJson.term(field, terms.get(0)) : match(field, String.join(" ", terms), "or");
    }

    /** Notes the need, and gives the field's path. */
    private String read(String part) {
        needs.add(part);
        return ArticleTerms.FIELD + '.' + part;
    }
}
