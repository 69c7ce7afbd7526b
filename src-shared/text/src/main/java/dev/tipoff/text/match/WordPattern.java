package dev.tipoff.text.match;

import java.util.List;
import java.util.stream.Stream;

/**
 * One way that a word in {@link WordPositions} may look.
 *
 * @param sign which of the word's terms it is compared with
 */
public record WordPattern(char sign, String text, Extent extent) {
    public enum Extent {
        WHOLE,
        START,
        END
    }

    /** The fewest letters of a word's end that can be looked for. */
    public static final int END_LENGTH = 5;

    /** A key or a spelling, by which a word is found in any of its forms. */
    static final char FORM = ':';

    /** The spelling in the letter case of the text. */
    static final char WRITTEN = '=';

    /** The spelling in lower case, of a word that has capitals. */
    static final char LOWERED = '~';

    /** Before a copy of a term, at the last part of a word that has several. The term itself is at the first. */
    static final char ENDED = '>';

    static WordPattern form(String key) {
        return new WordPattern(FORM, key, Extent.WHOLE);
    }

    /** A piece of an unspaced script can be too short for a start or an end, and is then looked for whole. */
    static List<WordPattern> spelled(String text, Extent extent, boolean cased) {
        if (extent != Extent.WHOLE && length(text) < anchorLength(extent)) {
            return Stream.concat(spelled(text, Extent.WHOLE, cased).stream(), Stream.of(form(text)))
                    .toList();
        }
        WordPattern written = new WordPattern(WRITTEN, text, extent);
        return cased ? List.of(written) : List.of(written, new WordPattern(LOWERED, text, extent));
    }

    /** The patterns by which the index must find a term of a text. */
    static Stream<WordPattern> of(String term) {
        char sign = term.charAt(0);
        String text = term.substring(1);
        return sign == FORM || sign == ENDED
                ? Stream.of(new WordPattern(sign, text, Extent.WHOLE))
                : Stream.of(Extent.WHOLE, Extent.END, Extent.START)
                        .filter(extent -> length(text) >= anchorLength(extent))
                        .map(extent -> new WordPattern(sign, text, extent));
    }

    /** With those that fit the last part of a word that has several. */
    static List<WordPattern> orAtLastPart(List<WordPattern> patterns) {
        return Stream.concat(
                        patterns.stream(),
                        patterns.stream()
                                .filter(pattern -> pattern.extent == Extent.WHOLE)
                                .map(pattern -> new WordPattern(ENDED, pattern.anchor(), Extent.WHOLE)))
                .toList();
    }

    /** The one term of the index that every match has. */
    public String anchor() {
        return switch (extent) {
            case WHOLE -> sign + text;
            case START -> "^" + sign + text.substring(0, cut());
            case END -> "$" + sign + text.substring(cut());
        };
    }

    /**
     * The terms that follow each other in the index: the anchor, and each further letter by itself. So any start or end is
     * a phrase. Elasticsearch would fail on a prefix that it has to expand to over 128 words, where positions count.
     */
    public String indexTerms() {
        if (extent == Extent.WHOLE) {
            return anchor();
        }
        StringBuilder terms = new StringBuilder();
        if (extent == Extent.START) {
            terms.append(anchor());
            text.substring(cut())
                    .codePoints()
                    .forEach(letter -> terms.append(' ').appendCodePoint(letter));
            return terms.toString();
        }
        text.substring(0, cut())
                .codePoints()
                .forEach(letter -> terms.appendCodePoint(letter).append(' '));
        return terms.append(anchor()).toString();
    }

    /** What a list of terms with a space around each has, where it has a match. */
    String piece() {
        return (extent == Extent.END ? "" : " " + sign) + text + (extent == Extent.START ? "" : " ");
    }

    private int cut() {
        return extent == Extent.START
                ? text.offsetByCodePoints(0, AnalysedText.START_LENGTH)
                : text.offsetByCodePoints(text.length(), -END_LENGTH);
    }

    private static int anchorLength(Extent extent) {
        return extent == Extent.END ? END_LENGTH : extent == Extent.START ? AnalysedText.START_LENGTH : 0;
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }
}
