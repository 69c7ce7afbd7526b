package dev.tipoff.text.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A text's words in order, each with all of its terms, for what counts words or looks at their letters. An index can have
 * but one term at a position, so it gets each word's terms one after another, and then a mark.
 */
public final class WordPositions {
    public static final String WORD_END = "/w";
    public static final String PARAGRAPH_END = "/p";

    /** A sequence for each word. */
    private final TermList terms;

    /** For each word, the index of its first term. */
    private final int[] firstTerms;

    private final BitSet endsParagraph;

    WordPositions(TermsByWord words) {
        terms = new TermList(words.words(), words::of);
        firstTerms = IntStream.rangeClosed(0, terms.size())
                .filter(index -> index == 0 || terms.endsSequence(index - 1))
                .toArray();
        endsParagraph = words.paragraphEnds();
    }

    public int size() {
        return firstTerms.length - 1;
    }

    /** The {@link WordPattern#anchor} of every pattern that fits a word. */
    public Stream<String> anchors() {
        return terms.terms()
                .distinct()
                .flatMap(term -> WordPattern.of(term).stream())
                .map(WordPattern::anchor);
    }

    /** @param further more terms for the word of a number, each after a space */
    public void writeTo(StringBuilder indexTerms, IntFunction<String> further) {

        for (int word = 0; word < size(); word++) {
            for (int index = firstTerms[word]; index < firstTerms[word + 1]; index++) {
                WordPattern.of(terms.term(index)).forEach(pattern -> pattern.writeTo(indexTerms));
            }
            indexTerms.append(further.apply(word)).append(' ').append(WORD_END);
            if (endsParagraph.get(word)) {
                indexTerms.append(' ').append(PARAGRAPH_END);
            }
        }
    }

    /** Where a sequence repeats its first or last word, each repeat is such a part of it, as it is to Elasticsearch. */
    public List<Mention> find(WordSequence sequence, Mention.Part part) {
        List<Map<Integer, Term>> fitting = new ArrayList<>();
        for (List<WordPattern> patterns : sequence.patterns(part)) {
            fitting.add(find(patterns));
            if (fitting.get(fitting.size() - 1).isEmpty()) {
                return List.of();
            }
        }
        int length = fitting.size();
        Map<Integer, Term> edges = fitting.get(part == Mention.Part.LAST_WORD ? length - 1 : 0);
        List<Mention> mentions = new ArrayList<>();
        for (int first : fitting.get(0).keySet()) {
            List<Term> found = IntStream.range(0, length)
                    .mapToObj(at -> fitting.get(at).get(first + at))
                    .takeWhile(Objects::nonNull)
                    .toList();
            int last = first + length - 1;
            if (found.size() < length || !endsParagraph.get(first, last).isEmpty()) {
                continue;
            }
            if (part == Mention.Part.WHOLE) {
                mentions.add(new Mention(first, last, found));
            } else {
                IntStream.rangeClosed(first, last)
                        .filter(edges::containsKey)
                        .forEach(word -> mentions.add(new Mention(word, word, found)));
            }
        }
        return mentions;
    }

    private Map<Integer, Term> find(List<WordPattern> patterns) {
        Map<Integer, Term> byWord = new HashMap<>();
        for (WordPattern pattern : patterns) {
            terms.having(pattern.piece()).forEach(index -> {
                Term term = terms.get(index);
                if (term.text().startsWith(pattern.sign())) {
                    int at = Arrays.binarySearch(firstTerms, index);
                    byWord.putIfAbsent(at >= 0 ? at : -at - 2, term);
                }
            });
        }
        return byWord;
    }
}
