package dev.tipoff.text.tokens;

/**
 * A word, or a part of one.
 *
 * @param lowerCase with its accents, which some languages' endings need
 * @param spelling without them
 * @param before the dot of {@code .NET}, or nothing
 * @param after the symbols of {@code C++} and {@code C#}, or nothing
 * @param start where it is in the text
 */
public record Token(
        Type type, Link link, String lowerCase, String spelling, String before, String after, int start, int end) {

    public static final String AMPERSAND = "&";

    public enum Type {
        /** It may have other forms. */
        WORD,
        /** A number, an emoji, or a piece of a script in which words are not told by spaces. */
        FIXED,
        /** The first two syllables of a Korean word. */
        KOREAN_START,
        /** The {@code s} of {@code Moody's}. */
        POSSESSIVE,
        AMPERSAND
    }

    /** What stands between a token and the one before it. */
    public enum Link {
        APOSTROPHE,
        /** A hyphen, a dot or a colon, for instance, with no space. */
        JOINER,
        /** Nothing: a dictionary has cut there. */
        DICTIONARY,
        NONE
    }

    public String withSymbols() {
        return before.isEmpty() && after.isEmpty() ? spelling : before + spelling + after;
    }

    /** Whether it starts or ends a name that its symbols are a part of. The dot inside {@code Amazon.com} is none. */
    public boolean hasSymbols() {
        return !after.isEmpty() || (!before.isEmpty() && link == Link.NONE);
    }

    /** The two as one word. */
    public Token join(Token next) {
        return new Token(
                next.type == Type.WORD ? Type.WORD : type,
                link,
                Tokenizer.shortened(lowerCase + next.lowerCase),
                Tokenizer.shortened(spelling + next.spelling),
                before,
                next.after,
                start,
                next.end);
    }
}
