package dev.tipoff.search.analysis;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.match.PreparedQuery;
import dev.tipoff.core.query.Query;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.match.Lookup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** For the fields of {@link ArticleTerms}, which Elasticsearch only cuts at spaces. */
final class TermCompiler extends QueryCompiler {

    /** Below the 1,024 clauses that Elasticsearch 7 allows one query by default. */
    static final int TERMS_A_QUERY = 500;

    /** With more, fewer alerts would be tried in vain, and each try would take longer. */
    private static final int CELLS_A_QUERY = 24;

    private final PreparedQuery query;

    /** For the percolator, and not for a search of the articles. */
    private final boolean stored;

    private final Set<String> needs = new TreeSet<>();

    private TermCompiler(PreparedQuery query, boolean stored) {
        this.query = query;
        this.stored = stored;
        needs.add(query.language().code());
        if (!query.listNames().isEmpty()) {
            needs.add(Needs.LISTS);
        }
    }

    /** A list is one of the {@link ListTags} here, so its entries can change without a change to the alert. */
    static TermCompiler forPercolator(PreparedQuery query) {
        return new TermCompiler(query, true);
    }

    static TermCompiler forSearch(PreparedQuery withLists) {
        return new TermCompiler(withLists, false);
    }

    ObjectNode compile() {
        return compile(query.query());
    }

    Language language() {
        return query.language();
    }

    /** The entries of a list, where they are looked for one by one. */
    Optional<Query> entries(Query.Listed list) {
        return stored ? Optional.empty() : Optional.of(query.lists().get(list).all(list));
    }

    /** The {@link Needs} of what it has compiled. */
    Set<String> needs() {
        return needs;
    }

    @Override
    ObjectNode leaf(Query leaf, int depth) {
        if (leaf instanceof Query.Text text) {
            return either(text.lookups(language()).stream()
                    .map(lookup -> compile(lookup, text.scope()))
                    .toList());
        }
        if (leaf instanceof Query.Listed list) {
            return entries(list)
                    .map(entries -> compile(entries, depth))
                    .orElseGet(() -> SearchJson.term(read(ArticleTerms.VALUES), ListTags.tag(list, language())));
        }
        if (leaf instanceof Query.Scoped placed) {
            return new PositionCompiler(this, read(ArticleTerms.positions(placed.scope()))).compile(placed);
        }
        if (leaf instanceof Query.Range range) {
            return FieldTerms.range(read(ArticleTerms.FIELDS), range);
        }
        if (leaf instanceof Query.Within circle) {
            return stored ? stored(circle) : FieldTerms.within(read(ArticleTerms.FIELDS), circle);
        }

        return SearchJson.term(read(ArticleTerms.VALUES), ((Query.Value) leaf).term());
    }

    private ObjectNode stored(Query.Within circle) {
        ObjectNode exact = FieldTerms.withinForOneArticle(read(ArticleTerms.FIELDS), circle);
        if (AlertArea.circle(query.query()).filter(circle::equals).isPresent()) {
            needs.add(AlertArea.FIELD);
            return SearchJson.not(SearchJson.not(exact));
        }
        return indexedBy(anyOf(read(ArticleTerms.CELLS), GeoCells.covering(circle, CELLS_A_QUERY)), exact);
    }

    static ObjectNode either(List<ObjectNode> options) {
        return options.size() == 1 ? options.get(0) : SearchJson.any(options);
    }

    /** Plain terms share one query for each field, which the percolator decides from its index alone. */
    @Override
    List<ObjectNode> alternatives(List<Query> options, int depth) {
        Map<String, Set<String>> plain = new TreeMap<>();
        List<Query> others = new ArrayList<>();
        for (Query option : options) {
            if (option instanceof Query.Text text && text.isPlain(language())) {
                text.lookups(language())
                        .forEach(lookup -> plain.computeIfAbsent(fieldOf(lookup, text.scope()), any -> new TreeSet<>())
                                .addAll(lookup.terms()));
            } else if (option instanceof Query.Value value && !stored) {
                plain.computeIfAbsent(read(ArticleTerms.VALUES), any -> new TreeSet<>())
                        .add(value.term());
            } else {
                others.add(option);
            }
        }
        List<ObjectNode> compiled = new ArrayList<>(super.alternatives(others, depth));
        plain.forEach((field, terms) ->
                Each.slices(terms, TERMS_A_QUERY).forEach(slice -> compiled.add(anyOf(field, slice))));
        // Elasticsearch 7 limits the clauses of each query by itself.
        return compiled.size() <= TERMS_A_QUERY
                ? compiled
                : Each.slices(compiled, TERMS_A_QUERY).stream()
                        .map(SearchJson::any)
                        .toList();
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

    /** A {@code terms} query counts as one clause, but the percolator cannot index it, and would try it on every article. */
    ObjectNode anyOf(String field, List<String> terms) {
        if (terms.size() == 1) {
            return SearchJson.term(field, terms.get(0));
        }
        return stored ? match(field, String.join(" ", terms), "or") : SearchJson.terms(field, terms);
    }

    /** Notes the need, and gives the field's path. */
    private String read(String part) {
        needs.add(part);
        return ArticleTerms.FIELD + '.' + part;
    }
}
