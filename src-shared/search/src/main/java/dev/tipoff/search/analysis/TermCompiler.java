package dev.tipoff.search.analysis;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.query.Query;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.match.Lookup;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** For the fields of {@link ArticleTerms}, which Elasticsearch only cuts at spaces. */
final class TermCompiler extends QueryCompiler {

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

    private ObjectNode compile(Lookup lookup, Query.Scope scope) {
        String terms = String.join(" ", lookup.terms());
        boolean byKeys = lookup instanceof Lookup.AnyWord || lookup instanceof Lookup.Keys;
        String field = read(byKeys ? ArticleTerms.words(scope) : ArticleTerms.phrases(scope));
        if (lookup instanceof Lookup.AnyWord) {
            return lookup.terms().size() == 1 ? SearchJson.term(field, terms) : match(field, terms, "or");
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

    /** Notes the need, and gives the field's path. */
    private String read(String part) {
        needs.add(part);
        return ArticleTerms.FIELD + '.' + part;
    }
}
