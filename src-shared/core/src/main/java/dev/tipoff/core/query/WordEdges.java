package dev.tipoff.core.query;

import dev.tipoff.text.tokens.CharacterClass;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which of a typed word's characters are searched for. Stored queries are read by these rules, so they cannot change. */
final class WordEdges {

    private static final Pattern SYMBOLS_AFTER = Pattern.compile("\\+{1,3}+|#{1,3}+");

    private WordEdges() {}

    /** Code point by code point; {@link String#toLowerCase} differs for İ and a final Σ. */
    static String lowerCase(String text) {
        StringBuilder lower = new StringBuilder(text.length());
        text.codePoints().map(Character::toLowerCase).forEach(lower::appendCodePoint);
        return lower.toString();
    }

    /** The word from the start of its first token to the end of its last: empty if it has none. */
    static String trim(String word, GrammarVersion version) {
        int start = -1;
        int end = 0;
        for (int at = 0; at < word.length(); ) {
            int point = word.codePointAt(at);
            int next = at + Character.charCount(point);
            CharacterClass kind = classOf(point);
            if (kind == CharacterClass.FLAG_HALF) {
                boolean isFlag = next < word.length() && classOf(word.codePointAt(next)) == kind;
                kind = isFlag ? CharacterClass.PICTOGRAPH : CharacterClass.OTHER;
                next += isFlag ? 2 : 0;
            }
            if (kind.startsToken()
                    || (version.keepsSymbols() && CharacterClass.of(point).runsOn())) {
                start = start < 0 ? at : start;
                end = next;
            } else if (start >= 0
                    && end == at
                    && (kind == CharacterClass.MARK || attaches(point, word.codePointBefore(at)))) {
                end = next;
            }
            at = next;
        }
        while (start > 0 && word.charAt(start - 1) == '_') {
            start--;
        }
        return start < 0 ? "" : version.keepsSymbols() ? withSymbols(word, start, end) : word.substring(start, end);
    }

    /** Whether the text may give more than one token. */
    static boolean splits(String text) {
        return parts(text) != 1 || lastPart(text) != text.codePointCount(0, text.length());
    }

    /** How many words the text has: punctuation such as the dot in {@code u.s} is taken to split. */
    static int parts(String text) {
        int parts = 0;
        CharacterClass previous = CharacterClass.OTHER;
        for (int point : text.codePoints().toArray()) {
            CharacterClass kind = classOf(point);
            if (kind != CharacterClass.MARK) {
                parts += kind == CharacterClass.OTHER || (kind == previous && kind.runsOn()) ? 0 : 1;
                previous = kind;
            }
        }
        return parts;
    }

    /** The length of the run of letters and digits that ends the text. Ideographs are no run. */
    static int lastPart(String text) {
        int length = 0;
        CharacterClass previous = CharacterClass.OTHER;
        for (int point : text.codePoints().toArray()) {
            CharacterClass kind = classOf(point) == CharacterClass.MARK ? previous : classOf(point);
            length = !kind.runsOn() ? 0 : kind == previous ? length + 1 : 1;
            previous = kind;
        }
        return length;
    }

    static boolean isWordPart(int point) {
        return classOf(point) != CharacterClass.OTHER;
    }

    static boolean isHebrewLetter(int point) {
        return point >= 'א' && point <= 'ת';
    }

    /** With the dot of {@code .net}, and the end of {@code c++}. */
    private static String withSymbols(String word, int start, int end) {
        boolean hasDot = word.startsWith(".", start - 1)
                && !word.startsWith(".", start - 2)
                && Character.isLetter(word.codePointAt(start));
        Matcher symbols = SYMBOLS_AFTER.matcher(word).region(end, word.length());
        boolean hasSymbols = Character.isLetterOrDigit(word.codePointBefore(end)) && symbols.lookingAt();
        return word.substring(hasDot ? start - 1 : start, hasSymbols ? symbols.end() : end);
    }

    /** Punctuation that stays at the end of a word. */
    private static boolean attaches(int point, int previous) {
        return point == '_' || ((point == '\'' || point == '׳') && isHebrewLetter(previous));
    }

    /** The grammar tells fewer classes apart than the tokenizer. */
    private static CharacterClass classOf(int point) {
        CharacterClass kind = CharacterClass.of(point);
        if (Character.getType(point) == Character.OTHER_NUMBER) {
            return CharacterClass.OTHER;
        }
        if (kind == CharacterClass.HANGUL) {
            return CharacterClass.LETTER;
        }
        return kind == CharacterClass.INVISIBLE || point == '\u200C' ? CharacterClass.MARK : kind;
    }
}
