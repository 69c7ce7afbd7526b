package dev.tipoff.text.forms;

import static dev.tipoff.text.forms.WordNet.ADJECTIVE;
import static dev.tipoff.text.forms.WordNet.NOUN;
import static dev.tipoff.text.forms.WordNet.VERB;

import dev.tipoff.text.tokens.Token;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A word's keys are its dictionary forms. An ending is taken off where {@link WordNet} has what is left, so "news" is
 * not "new". A word that it lacks altogether is taken to be regular.
 */
final class EnglishForms implements WordForms {

    /** They look like forms of a common word, and hardly ever are. */
    private static final Set<String> OWN_WORDS = Set.of("evening", "outing", "media", "opera");

    /** WordNet has these as words of their own, and not among its irregular forms. */
    private static final Map<String, String> UNLISTED_PLURALS = Map.of("bacteria", "bacterium", "algae", "alga");

    /** UPS is not the plural of "up", nor "was" that of WA. */
    private static final Set<String> NO_PLURAL =
            Set.of("am an as at be by do ha he hi if in is it me my no of on or so to up us wa we".split(" "));

    private static final Pattern TAKES_ES = Pattern.compile(".*(?:[sxzo]|[cs]h)");

    /** One syllable whose last letter would have been doubled: "hoped" is not of "hop". */
    private static final Pattern DOUBLES = Pattern.compile("(?:[^aeiou]|qu)*+[aeiou][^aeiouwxy]");

    private static final Pattern CAN_BE_STEM = Pattern.compile("(?=.*[aeiouy]).{2,}[^aeiou]");

    @Override
    public List<String> keysOfQuery(Token word) {
        return List.copyOf(lemmas(word.spelling()));
    }

    /** A form that is a word of its own too, as "rose", "Fed" and "higher" are, is found by its base as well. */
    @Override
    public List<String> keysOfText(Token token) {
        String word = token.spelling();
        Set<String> keys = lemmas(word);
        keys.addAll(VERB.basesOf(word));
        keys.addAll(positives(word));
        if (word.equals("people")) {
            keys.add("person");
        }
        // The dictionary has "hoody", and the reader asks for "hoodie".
        if (word.endsWith("es") && word.length() > 4 && !WordNet.isListed(word)) {
            keys.add(cut(word, 1));
        }
        return List.copyOf(keys);
    }

    /** Endings come off one after another: shootings, shooting, shoot. */
    private static Set<String> lemmas(String word) {
        Set<String> lemmas = new LinkedHashSet<>();
        for (String base : bases(word)) {
            lemmas.addAll(lemmas(base));
        }
        if (lemmas.isEmpty()) {
            lemmas.add(word);
        }
        return lemmas;
    }

    private static List<String> bases(String word) {
        if (VERB.has(word) || OWN_WORDS.contains(word)) {
            return List.of();
        }
        String singular = UNLISTED_PLURALS.get(word);
        if (singular != null) {
            return List.of(singular);
        }
        boolean listed = WordNet.isListed(word);
        List<String> bases = new ArrayList<>(regularBases(word, listed || !isSingular(word)));
        // "Taxes" is listed as a plural of "taxis", which would lead on to "taxi".
        bases.addAll(keep(NOUN.basesOf(word), base -> regularBases(base, true).isEmpty() && isSingular(base)));
        if (!NOUN.has(word) || word.endsWith("ing")) {
            bases.addAll(VERB.basesOf(word));
        }
        if (!listed) {
            bases.addAll(positives(word));
        }
        return bases;
    }

    private static boolean isSingular(String noun) {
        return NOUN.basesOf(noun).isEmpty();
    }

    private static List<String> regularBases(String word, boolean listed) {
        if (word.endsWith("s")) {
            List<String> singulars = singulars(word);
            List<String> known = keep(singulars, base -> NOUN.has(base) || VERB.has(base));
            return listed || !known.isEmpty() ? known : singulars;
        }
        if (word.endsWith("men") && !listed) {
            return keep(List.of(cut(word, 3) + "man"), NOUN::has);
        }
        int ending = word.endsWith("ed") ? 2 : word.endsWith("ing") ? 3 : 0;
        if (ending == 0) {
            return List.of();
        }
        // "Skiing" is not of "sky", nor "dying" of "dye".
        List<String> stems =
                word.endsWith("iing") || word.endsWith("ying") ? List.of(cut(word, ending)) : stems(cut(word, ending));
        List<String> verbs = keep(stems, VERB::has);
        if (listed
                || !verbs.isEmpty()
                || !CAN_BE_STEM.matcher(cut(word, ending)).matches()) {
            return verbs;
        }
        List<String> nouns = keep(stems, NOUN::has);
        return nouns.isEmpty() ? stems : nouns;
    }

    private static List<String> singulars(String word) {
        if (word.length() < 3 || word.endsWith("ss")) {
            return List.of();
        }
        List<String> singulars = new ArrayList<>(List.of(cut(word, 1)));
        if (word.endsWith("ies") && word.length() > 4) {
            singulars.add(0, cut(word, 3) + 'y');
        } else if (word.endsWith("es")
                && word.length() > 3
                && TAKES_ES.matcher(cut(word, 2)).matches()) {
            singulars.add(0, cut(word, 2));
        }
        return keep(singulars, base -> !NO_PLURAL.contains(base) || word.equals("does"));
    }

    /** Of a comparative or a superlative. A noun or verb such as "number" or "offer" is neither. */
    private static List<String> positives(String word) {
        List<String> irregular = ADJECTIVE.basesOf(word);
        int ending = word.endsWith("er") ? 2 : word.endsWith("est") ? 3 : 0;
        return !irregular.isEmpty() || ending == 0 || NOUN.has(word) || VERB.has(word)
                ? irregular
                : keep(stems(cut(word, ending)), base -> base.length() > 2 && ADJECTIVE.has(base));
    }

    /** The words that give this stem before an ending that starts with a vowel. */
    private static List<String> stems(String stem) {
        if (stem.length() < 2) {
            return List.of();
        }
        List<String> stems = new ArrayList<>(List.of(stem + 'e'));
        if (!DOUBLES.matcher(stem).matches()) {
            stems.add(0, stem);
        }
        char last = stem.charAt(stem.length() - 1);
        if (last == 'i') {
            stems.add(cut(stem, 1) + 'y');
        } else if (last == stem.charAt(stem.length() - 2) && stem.length() > 3 && !VERB.has(stem)) {
            stems.add(cut(stem, 1));
        }
        return stems;
    }

    private static List<String> keep(List<String> words, Predicate<String> wanted) {
        return words.isEmpty() ? words : words.stream().filter(wanted).toList();
    }

    private static String cut(String word, int letters) {
        return word.substring(0, word.length() - letters);
    }
}
