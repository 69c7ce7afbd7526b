package dev.tipoff.search.percolate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.match.Lists;
import dev.tipoff.search.analysis.AlertArea;
import dev.tipoff.search.analysis.AlertFormat;
import dev.tipoff.search.analysis.ArticleTerms;
import dev.tipoff.search.analysis.Needs;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.text.forms.Language;
import java.util.ArrayList;
import java.util.List;

/** Queries for the alerts that an article matches. */
final class PercolateQuery {

    private PercolateQuery() {}

    static JsonNode of(AlertFormat format, JsonNode document) {
        return SearchJson.object(
                "percolate", SearchJson.object().put("field", format.field()).set("document", document));
    }

    /** It is right for the alerts that need no more than this. */
    static JsonNode of(ArticleTerms terms, Needs needs, Lists lists) {
        JsonNode matching = byLanguage(terms, needs, lists);
        return needs.hasAreas() ? SearchJson.filter(List.of(AlertArea.around(terms), matching), List.of()) : matching;
    }

    private static JsonNode byLanguage(ArticleTerms terms, Needs needs, Lists lists) {
        ArticleTerms.Percolated documents = terms.forPercolator(needs, lists);
        List<Language> otherLanguages = new ArrayList<>(needs.languages());
        boolean hasOwn = otherLanguages.remove(terms.language());
        if (hasOwn && !otherLanguages.isEmpty()) {
            return SearchJson.any(List.of(
                    among(List.of(terms.language()), documents.forOwnLanguage()),
                    among(otherLanguages, documents.whole())));
        }
        // There is nothing to tell apart, and the filter would add a seventh to the search.
        return of(AlertFormat.TERMS, hasOwn ? documents.forOwnLanguage() : documents.whole());
    }

    static JsonNode needingMoreThan(Needs needs) {
        return SearchJson.terms(Needs.FIELD, needs.others());
    }

    private static JsonNode among(List<Language> languages, JsonNode document) {
        return SearchJson.filter(
                List.of(
                        SearchJson.terms(
                                Needs.FIELD,
                                languages.stream().map(Language::code).toList()),
                        of(AlertFormat.TERMS, document)),
                List.of());
    }
}
