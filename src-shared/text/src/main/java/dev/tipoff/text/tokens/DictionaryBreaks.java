package dev.tipoff.text.tokens;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import java.util.stream.IntStream;

/** Finds the words in a run of katakana, Thai, Lao, Khmer or Burmese, with ICU's dictionaries. */
final class DictionaryBreaks {

    private static final BreakIterator WORDS = BreakIterator.getWordInstance(ULocale.ROOT);

    /**
     * ICU takes up to 19 katakana for one word if its dictionary lacks a part, so no name would be found in a compound. With
     * this after it, every run is longer, and a name is cut alike whether it stands alone or not.
     */
    private static final String PADDING = "ヲ".repeat(20);

    static {
        // ICU loads a dictionary at its first use. Here, that is while a native image is built, which then has them
        // all.
        ends("ワクチン ภาษาไทย ພາສາລາວ ភាសាខ្មែរ မြန်မာစာ");
    }

    private DictionaryBreaks() {}

    /** Where each word ends. */
    static int[] ends(String run) {
        BreakIterator words = (BreakIterator) WORDS.clone();
        words.setText(CharacterClass.of(run.codePointAt(0)) == CharacterClass.KATAKANA ? run + PADDING : run);
        IntStream inside = IntStream.iterate(words.next(), end -> end < run.length(), end -> words.next());
        return IntStream.concat(inside, IntStream.of(run.length())).toArray();
    }
}
