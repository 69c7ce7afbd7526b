package dev.tipoff.text.match;

import dev.tipoff.text.tokens.Folding;
import dev.tipoff.text.tokens.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Sorts a text's terms by the word that they start in, and gives each its {@link WordPattern#sign}. */
final class TermsByWord {
    /** An entry has its word in the upper half. The lower one has the term's index, and two bits each for its source and its end. */
    private static final int INDEX_SHIFT = 4;

    private static final List<String> ENDS = List.of("", WordPattern.BEGUN, WordPattern.ENDED);

    private final String text;
    private final List<TermList> sources;
    private final int[] starts;
    private final BitSet endsParagraph = new BitSet();

    /** Numbers, since objects for each term of the largest article would not fit in the heap. */
    private final long[] entries;

    private int next;

    /**
     * @param keys a term for each word, and a sequence for each paragraph
     * @param phrases the spellings of every {@link dev.tipoff.text.tokens.Reading}
     */
    TermsByWord(String text, TermList phrases, TermList keys, TermList otherKeys, TermList spellings) {
        this.text = text;
        this.sources = List.of(phrases, keys, otherKeys, spellings);
        int[] words = IntStream.range(0, keys.size())
                .filter(index -> index == 0 || keys.start(index) > keys.start(index - 1))
                .toArray();
        this.starts = Arrays.stream(words).map(keys::start).toArray();
        IntStream.range(0, keys.size())
                .filter(keys::endsSequence)
                .forEach(index -> endsParagraph.set(wordAt(keys.start(index))));
        LongStream.Builder all = LongStream.builder();
        for (int source = 0; source < sources.size(); source++) {
            TermList terms = sources.get(source);
            for (int index = 0; index < terms.size(); index++) {
                int word = wordAt(terms.start(index));
                if (word < 0) {
                    continue;
                }
                long entry = ((long) index << INDEX_SHIFT) + (source << 2);
                int last = terms.end(index) > keys.end(words[word]) ? wordAt(terms.end(index) - 1) : word;
                all.add(((long) word << Integer.SIZE) + entry + (last > word ? 1 : 0));
                if (last > word) {
                    all.add(((long) last << Integer.SIZE) + entry + 2);
                }
            }
        }

        this.entries = all.build().sorted().toArray();
    }

    int words() {
        return starts.length;
    }

    BitSet paragraphEnds() {
        return endsParagraph;
    }

    /** To be called for each word in turn. */
    List<Term> of(int word) {
        List<Term> terms = new ArrayList<>();
        for (; next < entries.length && entries[next] >> Integer.SIZE == word; next++) {
            int entry = (int) entries[next];
            int source = (entry >> 2) & 3;
            Term term = sources.get(source).get(entry >> INDEX_SHIFT);
            String end = ENDS.get(entry & 3);
            if (source > 0) {
                add(terms, end + WordPattern.FORM + term.text(), term);
            } else if (!term.text().equals(Token.AMPERSAND)) {
                String written = Folding.asWritten(term.text(), text.substring(term.start(), term.end()));
                add(terms, end + WordPattern.WRITTEN + written, term);
                if (!written.equals(term.text())) {
                    add(terms, end + WordPattern.LOWERED + term.text(), term);
                }
            }
        }
        return terms;
    }

    /** The last that starts at this character or before. */
    private int wordAt(int character) {
        int found = Arrays.binarySearch(starts, character);
        return found >= 0 ? found : -found - 2;
    }

    private static void add(List<Term> terms, String text, Term piece) {
        for (Term term : terms) {
            if (term.text().equals(text)) {
                return;
            }
        }
        terms.add(new Term(text, piece.start(), piece.end()));
    }
}
