package dev.tipoff.search.analysis;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.query.Query;
import dev.tipoff.search.client.SearchJson;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The cells of the circle that an alert requires. They are a field of its document, and no part of its query, since the percolator
 * would build a query for each cell each time that it tries the alert.
 */
public final class AlertArea {
    static final String FIELD = "area";

    /** The area of an alert that requires no circle. */
    private static final String EVERYWHERE = "*";

    private static final String FIRST_ANALYSIS = "3";
    private static final int MOST_CELLS = 48;

    private AlertArea() {}

    /** A query for the alerts that an article's places allow. */
    public static JsonNode around(ArticleTerms article) {

        // With no negation, so that Elasticsearch starts from these few. An index that awaits its rebuild has alerts
        // with no area.
        return SearchJson.any(List.of(
                SearchJson.terms(
                        FIELD,
                        Stream.concat(Stream.of(EVERYWHERE), FieldTerms.cells(article.fields()))
                                .toList()),
                Analysis.before(FIRST_ANALYSIS)));
    }

    static Optional<Query.Within> circle(Query query) {
        return (query instanceof Query.All all ? all.required().stream() : Stream.of(query))
                .filter(Query.Within.class::isInstance)
                .map(Query.Within.class::cast)
                .findFirst();
    }

    static List<String> of(Query query) {
        return circle(query)
                .map(circle -> GeoCells.covering(circle, MOST_CELLS))
                .orElse(List.of(EVERYWHERE));
    }
}
