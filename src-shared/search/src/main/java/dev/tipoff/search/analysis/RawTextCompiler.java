package dev.tipoff.search.analysis;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.query.Query;
import dev.tipoff.search.client.SearchJson;
import java.util.List;

/** For what format version 1 stored and Elasticsearch analysed, until that has moved to our own analysis. */
final class RawTextCompiler extends QueryCompiler {

    /** Such an article has none of the terms that later operators look for. */
    @Override
    ObjectNode leaf(Query query, int depth) {
        if (!query.isBasic()) {
            return SearchJson.none();
        }
        return query instanceof Query.Value value
                ? SearchJson.term(value.field(), value.value())
                : text((Query.Text) query);
    }

    private static ObjectNode text(Query.Text text) {
        String stemmed = text.scope() == Query.Scope.TITLE ? "title" : "text";
        String exact = stemmed + ".exact";
        if (text instanceof Query.Near near) {
            return near(exact, near.text(), near.distance() - 1);
        }
        if (text instanceof Query.Prefix prefix) {
            return SearchJson.filter(
                    List.of(match("text.start", prefix.text(), "and"), prefix(exact, prefix.text(), prefix.splits())),
                    List.of());
        }
        return phrase(text instanceof Query.Word ? stemmed : exact, text.text());
    }
}
