package dev.tipoff.core.i18n;

import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.icu.text.MessageFormat;
import com.ibm.icu.text.MessagePattern;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CoreBundleTest {
    private static final Map<String, String> ENGLISH = Messages.bundle(Messages.CORE, "en");

    /** The text that a message is made of, and any text that starts as this bundle's keys do. */
    private static final Pattern KEY =
            Pattern.compile("(?:Message\\.of\\(\\s*\"|\"(?=(?:query|warning|address|value|text|list)_\\w))([^\"]+)\"");

    static List<String> languages() {
        return Messages.LANGUAGES;
    }

    @ParameterizedTest
    @MethodSource("languages")
    void eachLanguageHasTheKeysOfEnglishAndNoOthers(String language) {
        assertThat(Messages.bundle(Messages.CORE, language).keySet())
                .containsExactlyInAnyOrderElementsOf(ENGLISH.keySet());
    }

    @ParameterizedTest
    @MethodSource("languages")
    void eachPatternParsesAndHasTheArgumentsOfEnglish(String language) {
        Map<String, String> translated = Messages.bundle(Messages.CORE, language);

        assertThat(ENGLISH)
                .allSatisfy((key, english) -> assertThat(arguments(translated.getOrDefault(key, ""), language))
                        .as(key)
                        .isEqualTo(arguments(english, "en")));
    }

    @Test
    void eachKeyInTheCodeIsInTheBundle() throws IOException {
        Set<String> used = new HashSet<>();
        try (Stream<Path> paths = Files.walk(Path.of("src/main/java"))) {
            for (Path source : paths.filter(Files::isRegularFile).toList()) {
                KEY.matcher(Files.readString(source)).results().forEach(key -> used.add(key.group(1)));
            }
        }

        assertThat(used).contains("query_empty", "address_too_long").isSubsetOf(ENGLISH.keySet());
    }

    @Test
    void aValueIsNeverReadAsAPattern() {
        assertThat(Message.of("list_unknown", "'{0}'#").inEnglish())
                .isEqualTo("There is no list “'{0}'#”. Create it first, with PUT /api/lists/'{0}'#.");
    }

    private static Set<String> arguments(String pattern, String language) {
        MessageFormat format = new MessageFormat(pattern, Locale.forLanguageTag(language));
        MessagePattern parts = new MessagePattern(format.toPattern());
        return IntStream.range(0, parts.countParts())
                .mapToObj(parts::getPart)
                .filter(part -> part.getType() == MessagePattern.Part.Type.ARG_NUMBER
                        || part.getType() == MessagePattern.Part.Type.ARG_NAME)
                .map(parts::getSubstring)
                .collect(Collectors.toSet());
    }
}
