package dev.tipoff.text.match;

import dev.tipoff.text.tokens.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Words that follow each other in one paragraph of {@link WordPositions}.
 *
 * @param words for each, the patterns of which one must fit it
 */
public record WordSequence(List<List<WordPattern>> words) {
    /** For any lookup but a {@link Lookup.Near}. */
    public static WordSequence of(Lookup lookup) {
        List<String> terms = new ArrayList<>(lookup.terms());
        if (lookup instanceof Lookup.AnyWord) {
            return new WordSequence(
                    List.of(terms.stream().distinct().map(WordPattern::form).toList()));
        }
        if (lookup instanceof Lookup.Keys) {
            return new WordSequence(
                    terms.stream().map(key -> List.of(WordPattern.form(key))).toList());
        }
        if (lookup instanceof Lookup.Prefix) {
            terms.set(terms.size() - 1, terms.get(terms.size() - 1) + '*');
        }
        return spelled(terms, false);
    }

    /** @param spellings each with a star where the word may go on */
    static WordSequence spelled(List<String> spellings, boolean cased) {
        List<List<WordPattern>> words = new ArrayList<>();
        for (String spelling : spellings) {
            WordPattern.Extent extent = spelling.endsWith("*")
                    ? WordPattern.Extent.START
                    : spelling.startsWith("*") ? WordPattern.Extent.END : WordPattern.Extent.WHOLE;
            List<WordPattern> patterns = WordPattern.spelled(spelling.replace("*", ""), extent, cased);

            // It is no word, and has no position.
            if (!spelling.equals(Token.AMPERSAND) || spellings.stream().allMatch(spelling::equals)) {
                words.add(patterns);
            }
        }
        return new WordSequence(List.copyOf(words));
    }

    /**
     * The patterns of each word, with those for a word that joins several of the text's. Such a one has more than one
     * position, so it can only stand at an end.
     */
    public List<List<WordPattern>> patterns(Mention.Part part) {
        List<List<WordPattern>> patterns = new ArrayList<>(words);
        int last = words.size() - 1;
        patterns.set(last, WordPattern.orJoined(words.get(last), WordPattern.BEGUN));
        if (last > 0 || part == Mention.Part.LAST_WORD) {
            patterns.set(0, WordPattern.orJoined(words.get(0), WordPattern.ENDED));
        }
        return patterns;
    }

    /** The patterns of the word that is likely to be its rarest, wherever that is joined. */
    public List<WordPattern> longestWord() {
        return WordPattern.orJoined(
                Collections.max(
                        words,
                        Comparator.comparingInt(word -> word.get(0).text().length())),
                WordPattern.BEGUN);
    }
}
