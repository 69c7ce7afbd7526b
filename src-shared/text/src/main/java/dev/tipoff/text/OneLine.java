package dev.tipoff.text;

import dev.tipoff.text.tokens.Tokenizer;
import java.util.regex.Pattern;

/** Users' text where only one short line fits: a subject, a label, a log message. */
public final class OneLine {

    private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Z}]+");
    private static final int LONGEST_WORD = 20;

    private OneLine() {}

    /** Turns each run of white space and control characters into one space, and drops invisible separators. */
    public static String flatten(String text) {
        return BREAKS.matcher(text).replaceAll(" ").replace(Tokenizer.PART_SEPARATOR, "");
    }

    /** The text on one line of at most {@code limit} characters, cut between words where it can be. */
    public static String of(String text, int limit) {
        String line = flatten(text).strip();
        if (line.codePointCount(0, line.length()) <= limit) {
            return line;
        }
        int end = line.offsetByCodePoints(0, limit - 1);
        int space = line.lastIndexOf(' ', end);
        return line.substring(0, space > 0 && end - space < LONGEST_WORD ? space : end) + "…";
    }
}
