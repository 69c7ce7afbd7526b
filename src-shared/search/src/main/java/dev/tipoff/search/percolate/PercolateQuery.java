package dev.tipoff.search.percolate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.search.analysis.AlertFormat;
import dev.tipoff.search.analysis.ArticleTerms;
import dev.tipoff.search.analysis.Needs;
import dev.tipoff.search.client.SearchJson;
import java.util.ArrayList;
import java.util.List;

/** Queries for the alerts that an article matches. */
final class PercolateQuery {

    private PercolateQuery() {}

    static JsonNode of(AlertFormat format, JsonNode document) {
        return SearchJson.object(
                "percolate", SearchJson.object().put("field", format.field()).set("document", document));
    }

    /** It is right for the alerts that need no more than this. It also finds every alert that does, whatever its query. */
    static JsonNode of(ArticleTerms terms, Needs needs) {
        List<String> otherLanguages = new ArrayList<>(needs.languages());
        String own = terms.language().code();
        List<JsonNode> options = new ArrayList<>(List.of(needingMoreThan(needs)));
        boolean hasOwn = otherLanguages.remove(own);
        if (hasOwn && !otherLanguages.isEmpty()) {
            options.add(among(List.of(own), terms.documentForOwnLanguage(needs)));
            options.add(among(otherLanguages, terms.document(needs)));
        } else {
            // There is nothing to tell apart, and the filter would add a seventh to the search.
            options.add(of(AlertFormat.TERMS, hasOwn ? terms.documentForOwnLanguage(needs) : terms.document(needs)));
        }
        return SearchJson.any(options);
    }

    static JsonNode needingMoreThan(Needs needs) {
        return SearchJson.terms(Needs.FIELD, needs.others());
    }

    private static JsonNode among(List<String> languages, JsonNode document) {
        return SearchJson.filter(
                List.of(SearchJson.terms(Needs.FIELD, languages), of(AlertFormat.TERMS, document)), List.of());
    }
}
