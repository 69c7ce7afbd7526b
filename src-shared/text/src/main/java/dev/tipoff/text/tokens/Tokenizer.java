package dev.tipoff.text.tokens;

import dev.tipoff.text.tokens.Token.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Cuts a text into paragraphs of tokens. Articles and queries go through the same steps. */
public final class Tokenizer {

    /** Unicode's own, which no phrase runs across. */
    public static final String PARAGRAPH_SEPARATOR = "\u2029";

    /** Unicode's invisible separator, which joins two tokens as a hyphen does. */
    public static final String PART_SEPARATOR = "\u2063";

    /** Elasticsearch would cut a token of 256 characters in two, and a language's code and symbols may be added. */
    private static final int LONGEST_TOKEN = 200;

    private static final int MOST_SYMBOLS = 3;
    private static final String APOSTROPHES = "'’‘‛ʼ´`′׳״";
    private static final String JOINERS = "-‐‑‒–−._:·・･" + CharacterClass.INVISIBLE_JOINERS;
    private static final String TRADE_MARKS = "™®©";

    /** Without their apostrophe, "he'll", "we're" and "she'd" would be other words. */
    private static final Set<String> CONTRACTIONS = Set.of("ll", "re", "d");

    /** A single line feed is none, since it may only wrap a line. */
    private static final Pattern PARAGRAPH_BREAK = Pattern.compile(PARAGRAPH_SEPARATOR + "|\\n\\h*+(?:\\n|[-*•‣◦]\\h)");

    private final String text;
    private final int limit;
    private final List<Token> tokens = new ArrayList<>();
    private int at;

    private Tokenizer(String text, int start, int limit) {
        this.text = text;
        this.at = start;
        this.limit = limit;
    }

    /** None of the paragraphs is empty. */
    public static List<List<Token>> paragraphs(String text) {
        List<List<Token>> paragraphs = new ArrayList<>();
        Matcher breaks = PARAGRAPH_BREAK.matcher(text);
        int start = 0;
        while (breaks.find()) {
            paragraphs.add(new Tokenizer(text, start, breaks.start()).read());
            start = breaks.end();
        }
        paragraphs.add(new Tokenizer(text, start, text.length()).read());
        paragraphs.removeIf(List::isEmpty);
        return paragraphs;
    }

    /** Of a query's word or phrase. */
    public static List<Token> tokens(String line) {
        return new Tokenizer(line, 0, line.length()).read();
    }

    static String shortened(String token) {
        return token.length() <= LONGEST_TOKEN
                ? token
                : token.substring(0, LONGEST_TOKEN - (Character.isLowSurrogate(token.charAt(LONGEST_TOKEN)) ? 1 : 0));
    }

    private List<Token> read() {
        while (at < limit) {
            int start = at;
            CharacterClass kind = classAt(start);
            at = kind.startsToken() ? endOfRun(start, kind) : next(start);
            switch (kind) {
                case LETTER -> letters(start);
                case HANGUL -> syllablePairs(start);
                case KATAKANA, SOUTHEAST_ASIAN -> dictionaryWords(start);
                case IDEOGRAPH -> add(Token.Type.FIXED, Link.NONE, text.substring(start, at), start, at);
                case SUPERSCRIPT_DIGIT ->
                    add(Token.Type.FIXED, linkAt(start, true), text.substring(start, at), start, at);
                case PICTOGRAPH, FLAG_HALF -> emoji(start, kind);
                default -> {
                    if (charAt(start) == '&') {
                        addAsItIs(Token.Type.AMPERSAND, Token.AMPERSAND, start);
                    }
                }
            }
        }
        return tokens;
    }

    private int endOfRun(int start, CharacterClass kind) {
        int end = next(start);
        for (int ahead = end; ahead < limit; ahead = next(ahead)) {
            CharacterClass here = classAt(ahead);
            if (here == CharacterClass.MARK || (here == kind && kind.runsOn()) || staysInWord(ahead)) {
                end = next(ahead);
            } else if (here != CharacterClass.INVISIBLE) {
                break;
            }
        }
        return end;
    }

    /** The punctuation of "2.5" and "1,000", and that of "won't", whose start is another word. */
    private boolean staysInWord(int index) {
        char here = charAt(index);
        if (here == '.' || here == ',') {
            return isDigit(index - 1) && isDigit(index + 1);
        }
        return APOSTROPHES.indexOf(here) >= 0
                && "nN".indexOf(charAt(index - 1)) >= 0
                && "tT".indexOf(charAt(index + 1)) >= 0
                && classAt(index + 2) != CharacterClass.LETTER;
    }

    private void letters(int start) {
        boolean isAcronym = false;
        while (charAt(at) == '.' && (isAcronym || isInitial(start)) && isInitial(at + 1)) {
            at = endOfRun(at + 1, CharacterClass.LETTER);
            isAcronym = true;
        }
        String word = text.substring(start, at);
        if (isAcronym) {
            word = word.replace(".", "").replace("．", "");
        } else if (word.length() > 2 && APOSTROPHES.indexOf(charAt(at - 2)) >= 0) {
            word = word.substring(0, word.length() - 2) + 't';
        }
        Link link = linkAt(start, isDigit(start));
        if (link == Link.APOSTROPHE && CONTRACTIONS.contains(Folding.lowerCase(word))) {
            link = Link.NONE;
        }
        boolean isPossessive = link == Link.APOSTROPHE && word.equalsIgnoreCase("s");
        boolean isNumber = isDigit(start) && isDigit(at - 1);
        add(
                isPossessive ? Token.Type.POSSESSIVE : isNumber ? Token.Type.FIXED : Token.Type.WORD,
                link,
                word,
                start,
                at);
    }

    private boolean isInitial(int start) {
        return classAt(start) == CharacterClass.LETTER
                && !isDigit(start)
                && Folding.fold(text.substring(start, endOfRun(start, CharacterClass.LETTER)))
                                .length()
                        == 1;
    }

    /** Korean attaches particles to a word and words to each other, so each two neighbouring syllables are a token. */
    private void syllablePairs(int start) {
        String word = Folding.lowerCase(text.substring(start, at));
        boolean aligned = word.length() == at - start;
        IntStream.range(0, Math.max(1, word.length() - 1)).forEach(first -> {
            int end = Math.min(first + 2, word.length());
            add(
                    first == 0 ? Token.Type.KOREAN_START : Token.Type.FIXED,
                    Link.NONE,
                    word.substring(first, end),
                    aligned ? start + first : start,
                    aligned ? start + end : at);
        });
    }

    private void dictionaryWords(int start) {
        int[] offsets = IntStream.range(start, at)
                .filter(index -> classAt(index) != CharacterClass.INVISIBLE)
                .toArray();
        StringBuilder run = new StringBuilder();
        IntStream.of(offsets).forEach(index -> run.append(text.charAt(index)));
        int from = 0;
        for (int to : DictionaryBreaks.ends(run.toString())) {
            Link link = from > 0 || linkAt(start, false) != Link.NONE ? Link.DICTIONARY : Link.NONE;
            add(Token.Type.FIXED, link, run.substring(from, to), offsets[from], offsets[to - 1] + 1);
            from = to;
        }
    }

    private void emoji(int start, CharacterClass kind) {
        int end = next(start);
        if (kind == CharacterClass.FLAG_HALF) {
            if (classAt(end) != kind) {
                return;
            }
            end = next(end);
            at = end;
        }
        if (TRADE_MARKS.indexOf(charAt(start)) < 0 || tokens.isEmpty() || last().end() != start) {
            addAsItIs(Token.Type.FIXED, text.substring(start, end), start);
        }
    }

    /** Two numbers are never joined: 5-3 is not 53. */
    private Link linkAt(int start, boolean isNumber) {
        if (tokens.isEmpty() || last().type() == Token.Type.AMPERSAND || (isNumber && isDigit(last().end() - 1))) {
            return Link.NONE;
        }
        int gap = last().end();
        while (gap < start && classAt(gap) == CharacterClass.INVISIBLE) {
            gap = next(gap);
        }
        if (!classAt(last().start()).runsOn() || classAt(last().start()) == CharacterClass.HANGUL) {
            return Link.NONE;
        }
        if (gap == start) {
            return classAt(start) == CharacterClass.SUPERSCRIPT_DIGIT ? Link.JOINER : Link.NONE;
        }
        // The last dot of "U.S.-China" belongs to the acronym.
        char between = start - gap == 1 || (start - gap == 2 && charAt(gap) == '.') ? charAt(start - 1) : ' ';
        boolean isHebrewAbbreviation = between == '"' && charAt(start) >= 'א' && charAt(start) <= 'ת';
        if (APOSTROPHES.indexOf(between) >= 0 || isHebrewAbbreviation) {
            return Link.APOSTROPHE;
        }
        return JOINERS.indexOf(between) >= 0 ? Link.JOINER : Link.NONE;
    }

    private void add(Token.Type type, Link link, String word, int start, int end) {
        String lowerCase = shortened(Folding.lowerCase(word).replace(" ", ""));
        String spelling = shortened(Folding.withoutAccents(lowerCase));
        if (!spelling.isEmpty()) {
            boolean afterDot =
                    type == Token.Type.WORD && !isDigit(start) && charAt(start - 1) == '.' && charAt(start - 2) != '.';
            tokens.add(new Token(type, link, lowerCase, spelling, afterDot ? "." : "", symbolsAt(end), start, end));
        }
    }

    private void addAsItIs(Token.Type type, String symbol, int start) {
        tokens.add(new Token(type, Link.NONE, symbol, symbol, "", "", start, at));
    }

    /** A single plus before a letter or digit only separates, as in "2+2". */
    private String symbolsAt(int start) {
        char symbol = charAt(start);
        int count = 0;
        while ((symbol == '+' || symbol == '#') && count < MOST_SYMBOLS && charAt(start + count) == symbol) {
            count++;
        }
        return count == 0 || (count == 1 && classAt(start + 1) == CharacterClass.LETTER)
                ? ""
                : String.valueOf(symbol).repeat(count);
    }

    private Token last() {
        return tokens.get(tokens.size() - 1);
    }

    private int next(int index) {
        return index + Character.charCount(text.codePointAt(index));
    }

    private boolean isDigit(int index) {
        char here = charAt(index);
        return Character.isDigit(here) || (here >= '₀' && here <= '₉');
    }

    private CharacterClass classAt(int index) {
        return index < limit ? CharacterClass.of(text.codePointAt(index)) : CharacterClass.OTHER;
    }

    /** A full-width character as its ASCII form, and a space outside the text. */
    private char charAt(int index) {
        char here = index >= 0 && index < limit ? text.charAt(index) : ' ';
        return here >= '！' && here <= '～' ? (char) (here - '！' + '!') : here;
    }
}
