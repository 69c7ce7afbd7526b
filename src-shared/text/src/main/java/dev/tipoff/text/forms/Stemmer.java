package dev.tipoff.text.forms;

import dev.tipoff.text.tokens.Folding;
import dev.tipoff.text.tokens.Token;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntBiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tartarus.snowball.SnowballStemmer;

/** Word forms by rule: a word's key is its stem. */
@FunctionalInterface
interface Stemmer extends WordForms {

    String stem(String word);

    /** The rules may need accents, which the reader or the writer may have left out. So both spellings are stemmed. */
    @Override
    default List<String> keysOfQuery(Token word) {
        String plain = key(word.spelling());
        String accented = word.lowerCase().equals(word.spelling()) ? plain : key(word.lowerCase());
        return accented.equals(plain) ? List.of(plain) : List.of(accented, plain);
    }

    private String key(String word) {
        String stem = Folding.withoutAccents(stem(word));
        return stem.isEmpty() ? Folding.withoutAccents(word) : stem;
    }

    /** Words with one stem keep one stem, so each further step can only find more forms. */
    default Stemmer then(Stemmer next) {
        return word -> next.stem(stem(word));
    }

    /** Two stemmers that go wrong on different words. */
    default WordForms or(Stemmer other) {
        return word -> Stream.concat(keysOfQuery(word).stream(), other.keysOfQuery(word).stream())
                .distinct()
                .toList();
    }

    /** Rewrites an ending. */
    static Stemmer replacing(String ending, String replacement) {
        Pattern pattern = Pattern.compile(ending + '$');
        return word -> pattern.matcher(word).replaceFirst(replacement);
    }

    /** Such a stemmer has state, so each word gets its own. */
    static Stemmer snowball(Supplier<SnowballStemmer> stemmers) {
        return word -> {
            SnowballStemmer stemmer = stemmers.get();
            stemmer.setCurrent(word);
            stemmer.stem();
            return stemmer.getCurrent();
        };
    }

    /** One of Lucene's that rewrite a buffer, and give the stem's length. */
    static Stemmer inPlace(ToIntBiFunction<char[], Integer> stemmer) {
        return word -> {
            char[] buffer = Arrays.copyOf(word.toCharArray(), word.length() + 2);
            return new String(buffer, 0, stemmer.applyAsInt(buffer, word.length()));
        };
    }
}
