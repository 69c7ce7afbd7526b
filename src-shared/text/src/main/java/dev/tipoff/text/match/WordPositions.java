package dev.tipoff.text.match;

import dev.tipoff.text.tokens.Folding;
import dev.tipoff.text.tokens.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

    private final BitSet endsParagraph = new BitSet();

    /**
     * @param paragraphs a term for each word
     * @param forms the words' keys and spellings
     * @param spellings those of every {@link dev.tipoff.text.tokens.Reading}
     */
    WordPositions(String text, List<List<Term>> paragraphs, Stream<Term> forms, Stream<Term> spellings) {
        NavigableMap<Integer, Map<String, Term>> byStart = new TreeMap<>();
        Map<Integer, Integer> ends = new HashMap<>();
        for (List<Term> paragraph : paragraphs) {
            paragraph.forEach(word -> ends.put(word.start(), word.end()));
            paragraph.forEach(word -> byStart.put(word.start(), new LinkedHashMap<>()));
            endsParagraph.set(Math.max(0, byStart.size() - 1), !byStart.isEmpty());
        }
        BiConsumer<String, Term> add = (term, word) -> {
            add(byStart.floorEntry(word.start()), term, word);
            if (word.end() > ends.getOrDefault(word.start(), word.end())
                    && !Objects.equals(word.start(), byStart.lowerKey(word.end()))) {
                add(byStart.lowerEntry(word.end()), WordPattern.ENDED + term, word);
            }
        };
        spellings.filter(word -> !word.text().equals(Token.AMPERSAND)).forEach(word -> {
            String written = Folding.asWritten(word.text(), text.substring(word.start(), word.end()));
            add.accept(WordPattern.WRITTEN + written, word);
            if (!written.equals(word.text())) {
                add.accept(WordPattern.LOWERED + word.text(), word);
            }
        });
        forms.forEach(form -> add.accept(WordPattern.FORM + form.text(), form));

        List<List<Term>> words = byStart.values().stream()
                .map(word -> List.copyOf(word.values()))
                .toList();
        terms = new TermList(words);
        firstTerms = new int[words.size() + 1];
        for (int word = 0; word < words.size(); word++) {
            firstTerms[word + 1] = firstTerms[word] + words.get(word).size();
        }
    }

    public int size() {
        return firstTerms.length - 1;
    }

    /** The {@link WordPattern#anchor} of every pattern that fits a word. */
    public Stream<String> anchors() {
        return terms.terms().distinct().flatMap(WordPattern::of).map(WordPattern::anchor);
    }

    /** @param further more terms for the word of a number, each after a space */
    public void writeTo(StringBuilder indexTerms, IntFunction<String> further) {
        Map<String, String> known = new HashMap<>();
        for (int word = 0; word < size(); word++) {
            for (int index = firstTerms[word]; index < firstTerms[word + 1]; index++) {
                indexTerms.append(' ').append(known.computeIfAbsent(terms.term(index), WordPositions::indexTerms));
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
        for (List<WordPattern> patterns : sequence.toFind(part).words()) {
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
                if (term.text().charAt(0) == pattern.sign()) {
                    int at = Arrays.binarySearch(firstTerms, index);
                    byWord.putIfAbsent(at >= 0 ? at : -at - 2, term);
                }
            });
        }
        return byWord;
    }

    private static String indexTerms(String term) {
        return WordPattern.of(term).map(WordPattern::indexTerms).collect(Collectors.joining(" "));
    }

    private static void add(Map.@Nullable Entry<Integer, Map<String, Term>> word, String term, Term piece) {
        if (word != null) {
            word.getValue().putIfAbsent(term, new Term(term, piece.start(), piece.end()));
        }
    }
}
