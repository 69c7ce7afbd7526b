package dev.tipoff.text.match;

import java.util.List;
import java.util.stream.Stream;

/**
 * One way that a word in {@link WordPositions} may look.
 *
 * @param sign which of the word's terms it is compared with
 */
public record WordPattern(String sign, String text, Extent extent) {
    public enum Extent {
        WHOLE,
        START,
        END
    }

    /** The fewest letters of a word's end that can be looked for. */
    public static final int END_LENGTH = 5;

    /** A key or a spelling, by which a word is found in any of its forms. */
    static final String FORM = ":";

    /** The spelling in the letter case of the text. */
    static final String WRITTEN = "=";

    /** The spelling in lower case, of a word that has capitals. */
    static final String LOWERED = "~";

    /** Before one of those, for a word that joins several, as "ceasefire" does in "cease-fire". It is at the first of them. */
    static final String BEGUN = "<";

    /** The same at the last of them. */
    static final String ENDED = ">";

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
    static List<WordPattern> of(String term) {
        String sign = term.substring(0, term.startsWith(BEGUN) || term.startsWith(ENDED) ? 2 : 1);
        String text = term.substring(sign.length());
        WordPattern whole = new WordPattern(sign, text, Extent.WHOLE);
        if (sign.endsWith(FORM) || length(text) < AnalysedText.START_LENGTH) {
            return List.of(whole);
        }
        WordPattern start = new WordPattern(sign, text, Extent.START);
        return length(text) < END_LENGTH
                ? List.of(whole, start)
                : List.of(whole, new WordPattern(sign, text, Extent.END), start);
    }

    /** @param end {@link #BEGUN} or {@link #ENDED} */
    static List<WordPattern> orJoined(List<WordPattern> patterns, String end) {
        return Stream.concat(
                        patterns.stream(),
                        patterns.stream().map(each -> new WordPattern(end + each.sign, each.text, each.extent)))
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
        StringBuilder terms = new StringBuilder();
        writeTo(terms);
        return terms.substring(1);
    }

    /** Each of the {@link #indexTerms} after a space. */
    void writeTo(StringBuilder terms) {
        writeLetters(0, extent == Extent.END ? cut() : 0, terms);
        terms.append(' ').append(anchor());
        writeLetters(extent == Extent.START ? cut() : text.length(), text.length(), terms);
    }

    private void writeLetters(int from, int to, StringBuilder terms) {
        for (int at = from; at < to; at = text.offsetByCodePoints(at, 1)) {
            terms.append(' ').appendCodePoint(text.codePointAt(at));
        }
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
