package dev.tipoff.core.query;

import dev.tipoff.core.i18n.Message;
import java.util.regex.Pattern;

/** Other search tools' syntax. Read as plain words it would search for something else, so it is refused. */
final class ForeignSyntax {
    /** The start of a web address, whose punctuation is no one's syntax. */
    static final Pattern URL = Pattern.compile("(?i)[a-z]{2,10}://|[a-z0-9][a-z0-9.-]{0,60}\\.[a-z]{2,10}/[a-z0-9?#]");

    private static final Pattern PROXIMITY = Pattern.compile(
            "(?:o?near|w|pre|adj|around|within)/[0-9]++f?|(?:o?near|adj):?[0-9]++|w/(?:[sp]|seg|sent|para)");
    private static final Pattern BARE_PROXIMITY = Pattern.compile("/(?:[sp]|[0-9]++)|~[0-9].*+");
    private static final Pattern FUZZY = Pattern.compile("\\p{L}~(?:[0-9]|$)");
    private static final Pattern BOOST = Pattern.compile("(?:^|\\p{L})\\^[0-9]");
    private static final Pattern NEGATION = Pattern.compile("![\\p{L}\\p{N}]");
    private static final Pattern ONE_LETTER_WILDCARD =
            Pattern.compile("\\?[\\p{IsLatin}\\p{IsCyrillic}\\p{IsGreek}0-9]");

    private ForeignSyntax() {}

    /** Checks a lower-cased word outside quotes; {@code trimmed} is the word without the symbols around it. */
    static void refuseOperators(String word, String trimmed, int position) {
        if (URL.matcher(trimmed).lookingAt() && !word.startsWith("!")) {
            return;
        }
        if (PROXIMITY.matcher(trimmed).matches() || BARE_PROXIMITY.matcher(word).matches()) {
            throw proximity(position);
        }
        if (FUZZY.matcher(word).find()) {
            throw new QueryError(Message.of("query_foreign_fuzziness"), position);
        }
        if (BOOST.matcher(word).find()) {
            throw new QueryError(Message.of("query_foreign_weight"), position);
        }
        if (NEGATION.matcher(word).lookingAt()) {
            throw negation(position);
        }
    }

    static void refuseOneLetterWildcard(String word, int position) {
        if (ONE_LETTER_WILDCARD.matcher(word).find()
                && !URL.matcher(WordEdges.trim(word, GrammarVersion.V1)).lookingAt()) {
            throw new QueryError(Message.of("query_foreign_wildcard"), position);
        }
    }

    static QueryError proximity(int position) {
        return new QueryError(Message.of("query_foreign_proximity"), position);
    }

    static QueryError negation(int position) {
        return new QueryError(Message.of("query_foreign_negation"), position);
    }
}
