package dev.tipoff.text.match;

import dev.tipoff.text.forms.Language;
import dev.tipoff.text.tokens.Reading;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A text's terms: for the index, and for finding a {@link Lookup} in the text itself. */
public final class AnalysedText {
    static final int START_LENGTH = 3;

    private final TermList keys;
    private final TermList otherKeys;
    private final TermList spellings;
    private final TermList phrases;
    private final String text;
    private volatile @Nullable WordPositions positions;

    public AnalysedText(String text, Language language) {
        this.text = text;
        TermCollector found = new TermCollector(text, language);
        keys = new TermList(found.keys);
        otherKeys = new TermList(List.of(found.otherKeys));
        spellings = new TermList(List.of(found.spellings));
        phrases = new TermList(found.phrases);
    }

    /** The first key of each word, as a line for each paragraph. */
    public Stream<String> keyLines() {
        return keys.lines();
    }

    public Stream<String> keys() {
        return keys.terms();
    }

    /** The words' further keys, and those of words that are joined or have symbols. Their order means nothing. */
    public Stream<String> otherKeys() {
        return otherKeys.terms();
    }

    /** Those that are no keys. Only a query in another language needs them to find a word. */
    public Stream<String> spellings() {
        return spellings.terms();
    }

    /** The spellings, as a line for each paragraph and {@link Reading}. */
    public Stream<String> phraseLines() {
        return phrases.lines();
    }

    /** The first letters of each spelling. The percolator can index those, and not a prefix. */
    public Stream<String> starts() {
        return phrases.terms().map(AnalysedText::startOf);
    }

    /** Made when a query first asks for them, which most never do. */
    public WordPositions positions() {
        WordPositions made = positions;
        if (made == null) {
            made = new WordPositions(new TermsByWord(text, phrases, keys, otherKeys, spellings));

            positions = made;
        }
        return made;
    }

    /** The characters of the text that the lookup finds. */
    public BitSet find(Lookup lookup) {
        BitSet found = new BitSet();
        if (lookup instanceof Lookup.AnyWord) {
            for (String word : lookup.terms()) {
                List.of(keys, otherKeys, spellings).forEach(terms -> terms.markSequence(List.of(word), false, found));
            }
        } else if (lookup instanceof Lookup.Near near) {
            phrases.markNear(lookup.terms(), near.gaps(), found);
        } else {
            (lookup instanceof Lookup.Keys ? keys : phrases)
                    .markSequence(lookup.terms(), lookup instanceof Lookup.Prefix, found);
        }
        return found;
    }

    static String startOf(String word) {
        return word.codePointCount(0, word.length()) <= START_LENGTH
                ? word
                : word.substring(0, word.offsetByCodePoints(0, START_LENGTH));
    }
}
