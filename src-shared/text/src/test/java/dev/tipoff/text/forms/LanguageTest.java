package dev.tipoff.text.forms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.text.tokens.Token;
import dev.tipoff.text.tokens.Tokenizer;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LanguageTest {

    private static final List<String> ALPHABETS =
            List.of("aeiosnrtdgl", "aeiouäöüéçãõłşıñskn", "аеиоуыйёьвкнцмя", "اوبلتهةينم", "αεηοςσωάέ", "कनमोंेाी");

    /** The percolator leaves out the spellings for alerts in the article's own language, and relies on this. */
    @Test
    void anEnglishKeyIsAKeyOfItself() throws IOException {
        for (String file : List.of("index.noun", "index.verb", "index.adj", "noun.exc", "verb.exc", "adj.exc")) {
            try (InputStream words = getClass().getResourceAsStream("/net/sf/extjwnl/data/wordnet/wn31/" + file)) {
                assertThat(new String(words.readAllBytes(), UTF_8)
                                .lines()
                                .map(line -> line.substring(0, line.indexOf(' ')))
                                .filter(word -> !word.isEmpty() && word.chars().allMatch(Character::isLetter))
                                .flatMap(word -> Stream.of(word, word + "s"))
                                .flatMap(word -> Language.ENGLISH.keysOfQuery(token(word)).stream())
                                .filter(key ->
                                        !Language.ENGLISH.keysOfText(token(key)).contains(key)))
                        .isEmpty();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void anyWordSharesAKeyWithItsSpellingWithoutAccents(Language language) {
        Random random = new Random(3);
        for (int round = 0; round < 3000; round++) {
            String alphabet = ALPHABETS.get(round % ALPHABETS.size());
            StringBuilder word = new StringBuilder().append(alphabet.charAt(0));
            random.ints(random.nextInt(9), 0, alphabet.length()).forEach(at -> word.append(alphabet.charAt(at)));
            Token accented = token(word.toString());
            Token plain = token(accented.spelling());

            assertThat(language.keysOfText(accented)).as("%s", word).containsAnyElementsOf(language.keysOfQuery(plain));
            assertThat(language.keysOfText(plain))
                    .as("%s", word)
                    .containsAnyElementsOf(language.keysOfQuery(accented))
                    .noneMatch(key -> key.isEmpty() || key.contains(" "));
        }
    }

    private static Token token(String word) {
        return Tokenizer.tokens(word).get(0);
    }
}
