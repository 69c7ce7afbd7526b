package dev.tipoff.text.forms;

import dev.tipoff.text.tokens.Token;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tartarus.snowball.ext.TurkishStemmer;

/**
 * A stemmer cannot tell where a Turkish noun ends and its suffixes begin. So a text's word also gets, as keys, each of
 * its starts after which only a noun's suffixes follow.
 */
final class TurkishForms implements WordForms {

    private static final int SHORTEST_NOUN = 2;
    private static final Stemmer STEMMER = Stemmer.snowball(TurkishStemmer::new);

    /** Plural, possessive, case, -ki and "is", without accents. */
    private static final Pattern SUFFIXES = Pattern.compile("(?:l[ae]r)?(?:[iu]?[mn](?:[iu]z)?|s?[iu])?"
            + "(?:[yn]?[aeiu]|n?[dt][ae]n?|[ny]?[iu]n|y?l[ae])?(?:ki)?(?:[dt][iu]r)?");

    /** Before a vowel, a noun's last consonant is voiced: kitap, kitabı. */
    private static final String VOICED = "gbd";

    private static final String UNVOICED = "kpt";

    @Override
    public List<String> keysOfQuery(Token word) {
        Set<String> keys = new LinkedHashSet<>(STEMMER.keysOfQuery(word));
        keys.add(word.spelling());
        return List.copyOf(keys);
    }

    @Override
    public List<String> keysOfText(Token token) {
        Set<String> keys = new LinkedHashSet<>(keysOfQuery(token));
        String word = token.spelling();
        Matcher suffixes = SUFFIXES.matcher(word);
        for (int end = SHORTEST_NOUN; end < word.length(); end++) {
            if (suffixes.region(end, word.length()).matches()) {
                keys.add(word.substring(0, end));
                int voiced = VOICED.indexOf(word.charAt(end - 1));
                if (voiced >= 0 && "aeiu".indexOf(word.charAt(end)) >= 0) {
                    keys.add(word.substring(0, end - 1) + UNVOICED.charAt(voiced));
                }
            }
        }
        return List.copyOf(keys);
    }
}
