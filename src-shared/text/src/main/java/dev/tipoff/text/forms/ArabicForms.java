package dev.tipoff.text.forms;

import dev.tipoff.text.tokens.Token;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.ar.ArabicStemmer;

/**
 * Lucene's stemmer takes off the article and the plural endings. A text's word may have more attached to it. What is
 * left without that must be the query's very word, since its stem would fit too many others.
 */
final class ArabicForms implements WordForms {

    private static final Stemmer STEMMER = Stemmer.inPlace(new ArabicStemmer()::stem);
    private static final String UNSTEMMED = "=";

    /** "With" and "for". */
    private static final Pattern PREPOSITION = Pattern.compile("^و?(?:لل|[بل])(?=...)");

    /** A possessive pronoun, or the ending of the indefinite accusative. */
    private static final Pattern SUFFIX = Pattern.compile("(?<=...)(?:ها?|هما?|هن|كم|نا|ا)$");

    /** Before a pronoun, the feminine ending is written ت. */
    private static final Pattern FEMININE = Pattern.compile("ت$");

    @Override
    public List<String> keysOfQuery(Token word) {
        return List.of(STEMMER.stem(word.spelling()), UNSTEMMED + word.spelling());
    }

    @Override
    public List<String> keysOfText(Token token) {
        String word = token.spelling();
        Set<String> keys = new LinkedHashSet<>(List.of(STEMMER.stem(word)));
        for (String start : List.of(word, PREPOSITION.matcher(word).replaceFirst(""))) {
            String bare = SUFFIX.matcher(start).replaceFirst("");
            keys.add(UNSTEMMED + start);
            if (!bare.equals(start)) {
                keys.add(UNSTEMMED + bare);
                keys.add(UNSTEMMED + FEMININE.matcher(bare).replaceFirst("ه"));
            }
        }
        keys.remove(UNSTEMMED + word);
        return List.copyOf(keys);
    }
}
