package dev.tipoff.core.query;

import dev.tipoff.text.forms.Language;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Other languages' words for our operators. They are searched for as words, and in capitals that was hardly meant. */
final class ForeignOperators {

    private static final Map<String, Set<String>> WORDS = Map.of(
            "OR", words("ODER OU O OPPURE ELLER LUB ALBO NEBO VAGY TAI SAU VEYA ИЛИ АБО Ή أو او 또는"),
            "AND", words("UND ET OCH OG ORAZ И ΚΑΙ"),
            "NOT", words("NICHT OHNE SAUF NON NÃO NAO INTE IKKE NIET NIE DEĞİL DEGIL HARİÇ НЕ КРОМЕ"));

    private ForeignOperators() {}

    /** A word such as the Y of "Model Y" counts in its own language alone. */
    static Optional<String> operatorFor(String word, @Nullable Language language) {
        if (word.codePoints().anyMatch(Character::isLowerCase)) {
            return Optional.empty();
        }
        if (language != null && word.equalsIgnoreCase(language.and())) {
            return Optional.of("AND");
        }
        if (language == Language.DUTCH && word.equals("OF")) {
            return Optional.of("OR");
        }
        if (language == Language.SPANISH && word.equals("NO")) {
            return Optional.of("NOT");
        }
        return WORDS.entrySet().stream()
                .filter(operator -> operator.getValue().contains(word))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static Set<String> words(String list) {
        return Set.of(list.split(" ", -1));
    }
}
