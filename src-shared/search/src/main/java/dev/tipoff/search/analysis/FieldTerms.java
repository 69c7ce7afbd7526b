package dev.tipoff.search.analysis;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.fields.FieldType;
import dev.tipoff.core.fields.FieldValue;
import dev.tipoff.core.query.Query;
import dev.tipoff.search.client.SearchJson;
import java.math.BigDecimal;
import java.util.stream.Stream;

/** The site's numbers, dates and locations in the index, and the queries that compare them. A date is its milliseconds. */
final class FieldTerms {
    private FieldTerms() {}

    static ObjectNode of(ArticleFields fields) {
        ObjectNode byName = SearchJson.object();
        for (ArticleFields.Entry entry : fields.entries()) {
            for (FieldValue value : entry.values()) {
                if (value instanceof FieldValue.Ordered ordered) {
                    byName.withArrayProperty(entry.field().indexName()).add(ordered.position());
                } else if (value instanceof FieldValue.Point place) {
                    byName.withArrayProperty(entry.field().indexName()).add(place.text());
                }
            }
        }
        return byName;
    }

    static Stream<String> cells(ArticleFields fields) {
        return fields.entries().stream()
                .filter(entry -> entry.field().type() == FieldType.LOCATION)
                .flatMap(entry ->
                        entry.values().stream().flatMap(place -> GeoCells.of(entry.field(), (FieldValue.Point) place)))
                .distinct();
    }

    static ObjectNode range(String path, Query.Range range) {
        ObjectNode bounds = SearchJson.object()
                .put("gte", Math.max(range.least(), -Double.MAX_VALUE))
                .put("lte", Math.min(range.most(), Double.MAX_VALUE));
        return SearchJson.object(
                "range", SearchJson.object(path + '.' + range.field().indexName(), bounds));
    }

    static ObjectNode within(String path, Query.Within circle) {
        return SearchJson.object(
                "geo_distance",
                SearchJson.object()
                        .put("distance", circle.meters())
                        .put("ignore_unmapped", true)
                        .put(
                                path + '.' + circle.field().indexName(),
                                circle.centre().text()));
    }

    /**
     * For an article that has the field. {@code geo_distance} would first lay a grid of thousands of cells over the circle,
     * which pays only for many articles. This score is 1 inside it, and 0 a millimetre beyond.
     */
    static ObjectNode withinForOneArticle(String path, Query.Within circle) {
        ObjectNode decay = SearchJson.object()
                .put("origin", circle.centre().text())
                .put("offset", BigDecimal.valueOf(circle.meters()).toPlainString() + 'm')
                .put("scale", "1mm");
        return SearchJson.object(
                "function_score",
                SearchJson.object()
                        .put("min_score", 0.5)
                        .put("boost_mode", "replace")
                        .set(
                                "linear",
                                SearchJson.object(path + '.' + circle.field().indexName(), decay)));
    }
}
