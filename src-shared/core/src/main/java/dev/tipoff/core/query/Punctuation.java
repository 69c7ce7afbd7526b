package dev.tipoff.core.query;

import java.util.List;

/** The characters that give a query its structure, in all their typographic forms. */
final class Punctuation {
    /** Languages disagree on which quote opens and which closes, so any of a family closes any other. */
    static final List<String> QUOTE_FAMILIES = List.of("\"“”„‟", "«»", "‹›", "「」｢｣", "『』", "《》", "〝〞〟");

    private static final String QUOTES = String.join("", QUOTE_FAMILIES);

    private Punctuation() {}

    static boolean isQuote(int point) {
        return QUOTES.indexOf(point) >= 0;
    }

    static String familyOf(int quote) {
        return QUOTE_FAMILIES.stream()
                .filter(family -> family.indexOf(quote) >= 0)
                .findFirst()
                .orElseThrow();
    }

    static boolean opens(int point) {
        return "([{【".indexOf(point) >= 0;
    }

    static boolean closes(int point) {
        return ")]}】".indexOf(point) >= 0;
    }

    static boolean isMinus(int point) {
        return "-−‐‑﹣".indexOf(point) >= 0;
    }

    /** Word processors turn a typed minus into any of these. */
    static boolean isDash(int point) {
        return isMinus(point) || "‒–—―".indexOf(point) >= 0;
    }

    static boolean isComma(int point) {
        return ",;、،".indexOf(point) >= 0;
    }

    /** Punctuation that ends a clause, and that nobody expects to be searched for. */
    static boolean isStop(int point) {
        return ".:…。·•".indexOf(point) >= 0 || isComma(point);
    }

    /** Hebrew writes an abbreviation with a quote before its last letter. */
    static boolean isAbbreviationMark(String text, int at) {
        return text.charAt(at) == '"'
                && at > 0
                && at + 1 < text.length()
                && WordEdges.isHebrewLetter(text.charAt(at - 1))
                && WordEdges.isHebrewLetter(text.charAt(at + 1))
                && (at + 2 == text.length() || !WordEdges.isHebrewLetter(text.charAt(at + 2)));
    }
}
