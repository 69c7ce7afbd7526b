package dev.tipoff.text;

import java.lang.Character.UnicodeScript;
import java.util.BitSet;

/** What the index's analysis, Lucene's standard tokenizer (UAX #29) and lower-casing, makes of text. */
public final class TokenizerModel {
    private static final int MAX_TOKEN_LENGTH = 255;

    /** Letters that Java knows and Elasticsearch 7, whose tokenizer is of Unicode 9, passes over. */
    private static final BitSet UNKNOWN_LETTERS = ranges("""
            560 588 5EF 860-86A 8BE-8C7 9FC D04 E86 E89 E8C E8E-E93 E98 EA0 EA8-EA9 EAC 1878 1C90-1CBF 1CF2-1CF3 1CFA
            3006 312E-312F 31BB-31BF 4DB6-4DBF 9FD6-9FFC A7AF A7B8-A7F6 A8FE AB66-AB69 1032D-1032F 10A34-10A35
            10D00-10FF6 11144-11147 1145F-11461 116B8 1171A 11800-1182B 11900-11A9D 11D00-11FB0 16E40-16E7F
            16F45-16F4A 16FE1-18D08 1B002-1B2FB 1E100-1E2F9 1E94B 2A6D7-2A6DD 2CEB0-2EBE0 30000-3FFFF""");

    /** Emoji, radicals and enclosed letters, which are tokens. Java 17 has no test for them. */
    private static final BitSet PICTOGRAPHS = ranges("""
            A9 AE 203C 2049 2122 2139 2194-2199 21A9-21AA 231A-231B 2328 2388 23CF 23E9-23F3 23F8-23FA 24B6-24E9
            25AA-25AB 25B6 25C0 25FB-25FE 2600-2605 2607-2612 2614-2685 2690-2705 2708-2712 2714 2716 271D 2721 2728
            2733-2734 2744 2747 274C 274E 2753-2755 2757 2763-2767 2795-2797 27A1 27B0 27BF 2934-2935 2B05-2B07
            2B1B-2B1C 2B50 2B55 2E80-2E99 2E9B-2EF3 2F00-2FD5 3030 303D 3297 3299 32D0-32FE 3300-3357 1F000-1F0FF
            1F10D-1F10F 1F12F-1F149 1F150-1F169 1F16C-1F189 1F18E 1F191-1F19A 1F1AD-1F1E5 1F200-1F20F 1F21A 1F22F
            1F232-1F23A 1F23C-1F23F 1F249-1F53D 1F546-1F64F 1F680-1F6FF 1F774-1F77F 1F7D5-1F7FF 1F80C-1F80F
            1F848-1F84F 1F85A-1F85F 1F888-1F88F 1F8AE-1F8FF 1F90C-1F93A 1F93C-1F945 1F947-1FFFD""");

    /** Besides Unicode's marks: geresh, the joiners, half-width sound marks, and the tags of emoji flags. */
    private static final BitSet OTHER_MARKS = ranges("5F3 200C-200D FF9E-FF9F E0020-E007F");

    private static final BitSet KATAKANA = ranges("3031-3035 30A1-30FF 31F0-31FF FF66-FF9D 1B000");
    private static final BitSet FLAG_HALVES = ranges("1F1E6-1F1FF");

    private enum Kind {
        /** A run of any one of these three kinds is one token. */
        LETTER_OR_DIGIT,
        KATAKANA,
        SOUTHEAST_ASIAN,
        /** A token each. */
        IDEOGRAPH,
        PICTOGRAPH,
        /** Belongs to the character before it. */
        MARK,
        OTHER;

        boolean runsOn() {
            return this == LETTER_OR_DIGIT || this == KATAKANA || this == SOUTHEAST_ASIAN;
        }
    }

    private TokenizerModel() {}

    /** Code point by code point, as the index does it; {@link String#toLowerCase} differs for İ and a final Σ. */
    public static String lowerCase(String text) {
        StringBuilder lower = new StringBuilder(text.length());
        text.codePoints().map(Character::toLowerCase).forEach(lower::appendCodePoint);
        return lower.toString();
    }

    /** The word from the start of its first token to the end of its last: empty if it has none. */
    public static String trim(String word) {
        int start = -1;
        int end = 0;
        for (int at = 0; at < word.length(); ) {
            int point = word.codePointAt(at);
            int next = at + Character.charCount(point);
            Kind kind = kindOf(point);
            if (FLAG_HALVES.get(point) && next < word.length() && FLAG_HALVES.get(word.codePointAt(next))) {
                kind = Kind.PICTOGRAPH;
                next += 2;
            }
            if (kind != Kind.MARK && kind != Kind.OTHER) {
                start = start < 0 ? at : start;
                end = next;
            } else if (start >= 0 && end == at && (kind == Kind.MARK || attaches(point, word.codePointBefore(at)))) {
                end = next;
            }
            at = next;
        }
        while (start > 0 && word.charAt(start - 1) == '_') {
            start--;
        }
        return start < 0 ? "" : word.substring(start, end);
    }

    /** Whether the text may give more than one token. */
    public static boolean splits(String text) {
        return text.length() > MAX_TOKEN_LENGTH
                || parts(text) != 1
                || lastPart(text) != text.codePointCount(0, text.length());
    }

    /** How many tokens the text gives at most: punctuation such as the dot in {@code u.s} is taken to split. */
    public static int parts(String text) {
        int parts = 0;
        Kind previous = Kind.OTHER;
        for (int point : text.codePoints().toArray()) {
            Kind kind = FLAG_HALVES.get(point) ? Kind.PICTOGRAPH : kindOf(point);
            if (kind != Kind.MARK) {
                parts += kind == Kind.OTHER || (kind == previous && kind.runsOn()) ? 0 : 1;
                previous = kind;
            }
        }
        return parts;
    }

    /** The length of the run of letters and digits that ends the text. Ideographs are no run. */
    public static int lastPart(String text) {
        int length = 0;
        Kind previous = Kind.OTHER;
        for (int point : text.codePoints().toArray()) {
            Kind kind = kindOf(point);
            kind = kind == Kind.MARK ? previous : kind;
            length = !kind.runsOn() ? 0 : kind == previous ? length + 1 : 1;
            previous = kind;
        }
        return length;
    }

    public static boolean isWordPart(int point) {
        return kindOf(point) != Kind.OTHER;
    }

    public static boolean isIdeograph(int point) {
        return kindOf(point) == Kind.IDEOGRAPH;
    }

    public static boolean isPictograph(int point) {
        return PICTOGRAPHS.get(point) || FLAG_HALVES.get(point);
    }

    public static boolean isHebrewLetter(int point) {
        return point >= 'א' && point <= 'ת';
    }

    /** Punctuation that stays at the end of a token. */
    private static boolean attaches(int point, int previous) {
        return point == '_' || (point == '\'' && isHebrewLetter(previous));
    }

    private static Kind kindOf(int point) {
        if (point < 0x80) {
            return Character.isLetterOrDigit(point) ? Kind.LETTER_OR_DIGIT : Kind.OTHER;
        }
        if (PICTOGRAPHS.get(point)) {
            return Kind.PICTOGRAPH;
        }
        int type = Character.getType(point);
        if (type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || type == Character.ENCLOSING_MARK
                || OTHER_MARKS.get(point)) {
            return Kind.MARK;
        }
        if (UNKNOWN_LETTERS.get(point) || !(Character.isLetterOrDigit(point) || type == Character.LETTER_NUMBER)) {
            return Kind.OTHER;
        }
        if (KATAKANA.get(point)) {
            return Kind.KATAKANA;
        }
        return switch (UnicodeScript.of(point)) {
            case HAN, HIRAGANA -> Kind.IDEOGRAPH;
            case THAI, LAO, MYANMAR, KHMER, TAI_LE, NEW_TAI_LUE, TAI_THAM, TAI_VIET, AHOM ->
                Character.isDigit(point) ? Kind.LETTER_OR_DIGIT : Kind.SOUTHEAST_ASIAN;
            default -> Kind.LETTER_OR_DIGIT;
        };
    }

    private static BitSet ranges(String hexRanges) {
        BitSet points = new BitSet();
        for (String range : hexRanges.split("\\s", -1)) {
            String[] ends = range.split("-", 2);
            points.set(Integer.parseInt(ends[0], 16), Integer.parseInt(ends[ends.length - 1], 16) + 1);
        }
        return points;
    }
}
