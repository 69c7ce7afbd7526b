package dev.tipoff.text.copies;

import dev.tipoff.text.tokens.Token;
import dev.tipoff.text.tokens.Tokenizer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The words of a text as hashes, without letter case, accents or punctuation, and what kind of word each is. */
final class Wording {
    /** In characters. Two texts that agree this far are one story. */
    private static final int LONGEST = 12_000;

    private static final int LONGEST_DATELINE = 25;
    private static final Pattern SENTENCE_END = Pattern.compile("[.!?…][^\\s.!?…]*+\\s|[。！？\u2029]|\\n\\s");
    private static final Pattern DATELINE_END = Pattern.compile("[—–:|)/】]|\\s-|-\\s|--");
    private static final Pattern LINE_END = Pattern.compile("[\\n\u2029]");

    private static final Set<String> FOOTER_WORDS = Set.of(
            "©",
            "copyright",
            "subscribe",
            "newsletter",
            "republished",
            "reprinted",
            "syndicated",
            "originally",
            "editing",
            "www",
            "https",
            "abonnieren",
            "vorbehalten",
            "abonnez",
            "suscribete",
            "reservados");

    private final int[] words;
    private final BitSet figures = new BitSet();
    private final BitSet capitals = new BitSet();
    private final BitSet sentenceStarts = new BitSet();
    private final BitSet ofFooters = new BitSet();
    private final int dateline;

    Wording(String whole) {
        String text = whole.substring(0, Math.min(whole.length(), LONGEST));
        List<Token> tokens =
                Tokenizer.paragraphs(text).stream().flatMap(List::stream).toList();
        words = new int[tokens.size()];
        int lowerCase = 0;
        int opening = 0;
        for (int at = 0; at < words.length; at++) {
            Token token = tokens.get(at);
            int first = text.codePointAt(token.start());
            String before =
                    at == 0 ? "" : text.substring(Math.min(tokens.get(at - 1).end(), token.start()), token.start());
            // A fall is not a rise of the same size.
            boolean negative = Character.isDigit(first) && (before.endsWith(" -") || before.endsWith("−"));
            words[at] =
                    negative ? ~token.spelling().hashCode() : token.spelling().hashCode();
            figures.set(at, Character.isDigit(first));
            capitals.set(at, Character.isUpperCase(first));
            // A word that runs into an ellipsis may be cut, and so belongs to what follows the story.
            boolean cut = text.startsWith("…", token.end()) || text.startsWith("...", token.end());
            ofFooters.set(at, FOOTER_WORDS.contains(token.spelling()));
            sentenceStarts.set(
                    at,
                    at == 0
                            || cut
                            || (!before.equals(" ")
                                    && SENTENCE_END.matcher(before).find()));
            if (at <= LONGEST_DATELINE && !Character.isLowerCase(first) && endsDateline(before, lowerCase - at / 5)) {
                opening = at;
            }
            lowerCase += Character.isLetter(first) && !capitals.get(at) ? 1 : 0;
        }
        dateline = opening;
        sentenceStarts.set(opening);
    }

    int length() {
        return words.length;
    }

    int word(int at) {
        return words[at];
    }

    /** How many of the first words may be a byline and a dateline, such as "By Ann Lee, VIENNA (dpa) -". */
    int dateline() {
        return dateline;
    }

    /** The hash of some words in a row, as far as there are any. */
    long shingle(int from, int size) {
        long hash = 0;
        for (int at = from; at < Math.min(from + size, words.length); at++) {
            hash = (Long.rotateLeft(hash, 29) ^ words[at]) * 0x9E3779B97F4A7C15L;
        }
        return hash;
    }

    boolean has(int word) {
        return Arrays.stream(words).anyMatch(each -> each == word);
    }

    boolean isFigure(int at) {
        return figures.get(at);
    }

    int figures(int from, int to) {
        return figures.get(from, to).cardinality();
    }

    boolean hasNameOrFigure(int from, int to) {
        return figures(from, to) > 0 || !capitals.get(from, to).isEmpty();
    }

    boolean startsSentence(int at) {
        return at >= words.length || sentenceStarts.get(at);
    }

    /** Whether the sentence of that word is not the first, and has a word that only footers have. */
    boolean isInFooter(int at) {
        int start = sentenceStarts.previousSetBit(at);
        int end = sentenceStarts.nextSetBit(at + 1);
        return start > dateline
                && !ofFooters.get(start, end < 0 ? words.length : end).isEmpty();
    }

    /** @param prose the words so far that are in lower case, beyond a fifth of all */
    private static boolean endsDateline(String punctuation, int prose) {
        return (prose <= 2 && DATELINE_END.matcher(punctuation).find())
                || (prose <= 0 && LINE_END.matcher(punctuation).find());
    }
}
