package dev.tipoff.core.query;

import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.query.Query.Scope;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Builds {@code NEAR} and {@code ATLEAST} from their operands, and refuses those that have no place in a text. */
final class Positions {
    static final Pattern NEAR = Pattern.compile("(?i)o?near/([0-9]++)");
    static final Pattern AT_LEAST = Pattern.compile("(?i)atleast/([0-9]++)");

    private static final int MOST_MENTIONS = 50;

    private Positions() {}

    static Query near(QueryToken operator, Clause left, Clause right, int position) {
        int gap = number(operator, 0, Query.Proximity.WIDEST_GAP, position);
        if (left.negated() || right.negated()) {
            throw new QueryError(Message.of("query_near_excluded"), position);
        }
        if (!hasPlace(left.query(), false) || !hasPlace(right.query(), false)) {
            throw new QueryError(Message.of("query_near_side"), position);
        }
        // What is near a word of the title is in the title.
        Scope scope = Collections.max(List.of(scopeOf(left.query(), position), scopeOf(right.query(), position)));
        boolean ordered = operator.text().regionMatches(true, 0, "o", 0, 1);
        return new Query.Proximity(scope, anywhere(left.query()), anywhere(right.query()), gap, ordered);
    }

    static Query atLeast(QueryToken operator, Clause counted, int position) {
        int count = number(operator, 1, MOST_MENTIONS, position);
        if (counted.negated() || !hasPlace(counted.query(), true)) {
            throw new QueryError(Message.of("query_atleast_operand"), position);
        }
        return count == 1
                ? counted.query()
                : new Query.AtLeast(scopeOf(counted.query(), position), count, anywhere(counted.query()));
    }

    private static int number(QueryToken operator, int least, int most, int position) {
        String[] parts = operator.text().split("/0*(?=.)", 2);
        if (parts[1].length() > 3 || Integer.parseInt(parts[1]) < least || Integer.parseInt(parts[1]) > most) {
            throw new QueryError(
                    Message.of("query_operator_number", parts[0], String.valueOf(least), String.valueOf(most)),
                    position);
        }
        return Integer.parseInt(parts[1]);
    }

    private static boolean hasPlace(Query query, boolean mayBePair) {
        return query instanceof Query.Any any
                ? any.options().stream().allMatch(option -> hasPlace(option, mayBePair))
                : (query instanceof Query.Words && !(query instanceof Query.Near))
                        || query instanceof Query.TermInList
                        || (mayBePair && query instanceof Query.Proximity);
    }

    private static Scope scopeOf(Query side, int position) {
        List<Scope> scopes = (side instanceof Query.Any ? side.children() : Stream.of(side))
                .map(option -> ((Query.Scoped) option).scope())
                .distinct()
                .toList();
        if (scopes.size() > 1) {
            throw new QueryError(Message.of("query_title_on_some"), position);
        }
        return scopes.get(0);
    }

    private static Query anywhere(Query side) {
        Scope all = Scope.ANYWHERE;
        if (side instanceof Query.Word word) {
            return new Query.Word(all, word.text());
        }
        if (side instanceof Query.Phrase phrase) {
            return new Query.Phrase(all, phrase.text());
        }
        if (side instanceof Query.Prefix prefix) {
            return new Query.Prefix(all, prefix.text());
        }
        if (side instanceof Query.Spelling words) {
            return new Query.Spelling(all, words.text(), words.cased());
        }
        if (side instanceof Query.TermInList list) {
            return new Query.TermInList(all, list.list(), list.cased());
        }
        if (side instanceof Query.Proximity pair) {
            return new Query.Proximity(all, pair.left(), pair.right(), pair.gap(), pair.ordered());
        }
        return new Query.Any(side.children().map(Positions::anywhere).toList());
    }
}
