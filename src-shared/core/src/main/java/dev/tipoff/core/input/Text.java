package dev.tipoff.core.input;

import dev.tipoff.core.i18n.Message;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** Makes outside text safe to store and to show. Cleaning a second time changes nothing. */
public final class Text {
    private static final char NO_BREAK_SPACE = 0xA0;
    private static final int FIRST_COMBINING_MARK = 0x300;
    private static final int REPLACEMENT = 0xFFFD;
    private static final int QUOTED_LENGTH = 60;

    /** No language stacks this many marks, and normalising them takes quadratic time. */
    private static final Pattern PILE_OF_MARKS = Pattern.compile("\\p{M}{32}");

    /** Dropping only the escape character would glue the rest of such a code to the next word. */
    private static final Pattern TERMINAL_COLOUR = Pattern.compile("\\e\\[[0-9;]{0,32}m");

    private Text() {}

    /** Trimmed, with one space for each run of white space and control characters, and with composed accents. */
    public static String oneLine(String raw) {
        String text = TERMINAL_COLOUR.matcher(raw).replaceAll("");
        StringBuilder clean = new StringBuilder(text.length());
        boolean gap = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == ' ' || c == NO_BREAK_SPACE || isControl(c)) {
                gap = true;
            } else {
                clean.append(gap ? " " : "").append(c);
                gap = false;
            }
        }
        return composed(trim(wellFormed(clean.toString())));
    }

    /** Trimmed, with a line feed for each line break, no other control character but tabs and paragraph separators, and composed accents. */
    public static String lines(String raw) {
        String text = wellFormed(TERMINAL_COLOUR.matcher(raw).replaceAll("").replace("\r\n", "\n"));
        StringBuilder clean = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n', '\r', '\f', 0x0B, 0x85, 0x2028 -> clean.append('\n');
                case NO_BREAK_SPACE -> clean.append(' ');
                default -> {
                    if (c == '\t' || c == 0x2029 || !isControl(c)) {
                        clean.append(c);
                    }
                }
            }
        }
        return composed(trim(clean.toString()));
    }

    /** Strips white space, and also the invisible characters that come along when text is pasted. */
    public static String trim(String raw) {
        int start = 0;
        int end = raw.length();
        while (start < end && isPadding(raw.charAt(start))) {
            start++;
        }
        while (end > start && isPadding(raw.charAt(end - 1))) {
            end--;
        }
        return raw.substring(start, end);
    }

    /** Replaces each half of a surrogate pair that stands alone, since UTF-8 cannot carry it. */
    public static String wellFormed(String raw) {
        StringBuilder clean = new StringBuilder(raw.length());
        raw.codePoints()
                .forEach(c -> clean.appendCodePoint(Character.getType(c) == Character.SURROGATE ? REPLACEMENT : c));
        return clean.toString();
    }

    public static boolean hasControls(String text) {
        return text.chars().anyMatch(Text::isControl);
    }

    /** The number of characters as people count them: an emoji is one, not two. */
    public static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** Gives the text back, or refuses it under its name if it is too long. */
    public static String limited(String name, String text, int maxLength) {
        return limited(Message.verbatim(name), text, maxLength);
    }

    /** For what a reader types. The name starts a sentence. */
    public static String limited(Message name, String text, int maxLength) {
        if (length(text) > maxLength) {
            throw new OverLimit(Message.of("text_too_long", name, excerpt(text), maxLength));
        }
        return text;
    }

    /** A value as an error message shows it: short, on one line, and in quotes. */
    public static String quote(String value) {
        return '"' + excerpt(value) + '"';
    }

    /** The same for a {@link Message}, which has the quotes of its language. */
    public static String excerpt(String value) {
        return oneLine(shorten(value, QUOTED_LENGTH));
    }

    static String shorten(String text, int length) {
        return length(text) <= length ? text : text.substring(0, text.offsetByCodePoints(0, length)) + "...";
    }

    private static String composed(String text) {
        boolean plain = text.chars().allMatch(c -> c < FIRST_COMBINING_MARK);
        return plain || PILE_OF_MARKS.matcher(text).find() ? text : Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    private static boolean isControl(int c) {
        return Character.isISOControl(c) || c == 0x2028 || c == 0x2029;
    }

    private static boolean isPadding(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0xFEFF || c == 0x200B;
    }
}
