package dev.tipoff.text.forms;

import static java.util.Objects.requireNonNull;

import dev.tipoff.text.tokens.Folding;
import dev.tipoff.text.tokens.Token;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import morfologik.stemming.Dictionary;
import morfologik.stemming.DictionaryLookup;

/** A word's keys are its dictionary forms in Morfologik, which has names too. */
final class PolishForms implements WordForms {

    /** Loaded by the first Polish word. */
    private static final class Morfologik {
        static final Dictionary DICTIONARY = read();

        private static Dictionary read() {
            try {
                return Dictionary.read(
                        requireNonNull(PolishForms.class.getResource("/morfologik/stemming/polish/polish.dict")));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** The spelling is a key too, for a word that was typed without its accents. */
    @Override
    public List<String> keysOfQuery(Token token) {
        String word = token.lowerCase();
        DictionaryLookup dictionary = new DictionaryLookup(Morfologik.DICTIONARY);
        Stream<String> lemmas = Stream.of(word, Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .flatMap(
                        spelled -> dictionary.lookup(spelled).stream()
                                .map(entry -> Folding.fold(entry.getStem().toString()))
                                .toList()
                                .stream())
                // Abbreviations are listed with what they stand for.
                .filter(lemma -> lemma.indexOf(' ') < 0);
        return Stream.concat(lemmas, Stream.of(token.spelling())).distinct().toList();
    }
}
