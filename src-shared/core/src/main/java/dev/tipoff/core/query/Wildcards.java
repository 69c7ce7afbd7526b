package dev.tipoff.core.query;

import dev.tipoff.core.i18n.Message;
import dev.tipoff.text.match.WordPattern;
import dev.tipoff.text.tokens.CharacterClass;

/** Checks where a word has its star. */
final class Wildcards {
    private static final int MIN_PREFIX = 3;

    private Wildcards() {}

    /**
     * @param trimmed the word without the symbols around it
     * @return that, with the word's star if it has one
     */
    static String starred(String word, String trimmed, GrammarVersion version, int position) {
        int star = word.indexOf('*');
        if (star < 0) {
            return trimmed;
        }
        String stem = word.substring(0, star);
        if (WordEdges.trim(stem, version).isEmpty()) {
            if (!version.hasOperators() || trimmed.isEmpty()) {
                throw new QueryError(Message.of("query_star_alone"), position);
            }
            return suffix(word.substring(word.lastIndexOf('*') + 1), trimmed, position);
        }
        if (!WordEdges.trim(word.substring(star), version).isEmpty() || trimmed.contains("*")) {
            throw new QueryError(Message.of("query_star_inside"), position);
        }
        boolean isLongEnough = CharacterClass.of(stem.codePointBefore(star)) == CharacterClass.IDEOGRAPH
                ? trimmed.codePoints().filter(Character::isLetterOrDigit).count() >= MIN_PREFIX
                : canEnd(stem);
        if (!isLongEnough) {
            throw new QueryError(Message.of("query_prefix_too_short"), position);
        }
        return trimmed + '*';
    }

    static boolean canEnd(String text) {
        return WordEdges.lastPart(text) >= MIN_PREFIX;
    }

    private static String suffix(String afterStar, String trimmed, int position) {
        if (!afterStar.contains(trimmed)) {
            throw new QueryError(Message.of("query_two_stars"), position);
        }
        int length = WordPattern.END_LENGTH;
        if (!afterStar.startsWith(trimmed)
                || trimmed.codePointCount(0, trimmed.length()) < length
                || WordEdges.lastPart(trimmed.substring(0, trimmed.offsetByCodePoints(0, length))) < length) {
            throw new QueryError(Message.of("query_suffix_too_short"), position);
        }
        return '*' + trimmed;
    }
}
