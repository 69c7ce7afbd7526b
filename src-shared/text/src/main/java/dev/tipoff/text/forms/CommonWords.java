package dev.tipoff.text.forms;

import static java.util.Objects.requireNonNull;

import dev.tipoff.text.tokens.Token;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.snowball.SnowballFilter;

/**
 * Tells everyday words from names and rare words: "who" and "cat" from "nato" and "tesla". English has a dictionary for
 * that. Of another language it knows the small words, where Snowball lists them.
 */
public final class CommonWords {
    private static final Map<Language, CharArraySet> SMALL_WORDS = Arrays.stream(Language.values())
            .collect(Collectors.toUnmodifiableMap(language -> language, CommonWords::smallWords));

    private static final Set<String> ENGLISH = WordNet.common();

    private CommonWords() {}

    public static boolean has(Token word, Language language) {
        if (requireNonNull(SMALL_WORDS.get(language)).contains(word.lowerCase())) {
            return true;
        }
        // Snowball leaves "us" out for the sake of the country.
        return language == Language.ENGLISH
                && (word.spelling().equals("us")
                        || language.keysOfQuery(word).stream().anyMatch(ENGLISH::contains));
    }

    private static CharArraySet smallWords(Language language) {
        String file = language.name().toLowerCase(Locale.ROOT) + "_stop.txt";
        try (InputStream list = SnowballFilter.class.getResourceAsStream(file)) {
            return list == null ? CharArraySet.EMPTY_SET : WordlistLoader.getSnowballWordSet(list);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
