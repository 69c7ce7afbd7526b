package dev.tipoff.delivery.brand;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.fields.FieldLabels;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.i18n.Messages;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.install.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BrandMessagesTest {
    private static final Pattern PLACE = Pattern.compile("\\{(\\d)");
    private static final LocalDateTime EVENING = LocalDateTime.parse("2026-03-04T18:05");

    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(strings = {"de", "fr", "es"})
    void eachLanguageHasEveryMessageWithTheSameValuesInItsOwnWords(String language) throws IOException {
        StringBuilder all = new StringBuilder();
        for (String bundle : BrandMessages.BUNDLES) {
            Map<String, String> english = Messages.bundle(bundle, "en");
            Map<String, String> own = Messages.bundle(bundle, language);
            assertThat(own.keySet()).isEqualTo(english.keySet());
            english.forEach((key, pattern) -> {
                assertThat(places(own.get(key))).as(key).isEqualTo(places(pattern));
                if (pattern.matches(".*[a-z]{3,} [a-z]{3,}.*")) {
                    assertThat(own.get(key)).as(key).isNotEqualTo(pattern);
                }
            });
            all.append(Resources.text(Messages.class, "/messages/" + bundle + "_" + language + ".properties"))
                    .append('\n');
        }

        // As a brand's file, each message is tried with the values that it will get.
        assertThat(words("it", "messages_it.properties", all.toString()).say("privacy"))
                .isEqualTo(Messages.bundle("pages", language).get("privacy"));
    }

    @Test
    void everyWordThatAMailAsksForExists() throws IOException {
        Words english = words("en", "words.properties", "");
        List<String> wanted = new ArrayList<>();
        try (Stream<Path> templates = Files.list(Path.of("src/main/resources/templates/mail"))) {
            for (Path template : templates.toList()) {
                Pattern.compile("words:(\\w+)")
                        .matcher(Files.readString(template))
                        .results()
                        .forEach(use -> wanted.add(use.group(1)));
            }
        }

        assertThat(wanted)
                .hasSizeGreaterThan(30)
                .allSatisfy(key -> assertThat(english.pattern(key)).as(key).isPresent());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        en | 1 new article  | 1,234 new articles | Wednesday, 4 March 2026, 18:05
        de | 1 neuer Artikel | 1.234 neue Artikel | Mittwoch, 4. März 2026, 18:05
        """)
    void numbersPluralsAndDatesFollowTheLanguage(String language, String one, String many, String date)
            throws IOException {
        Words words = words(language, "words.properties", "");

        assertThat(words.say("mail_digest_count", 1)).isEqualTo(one);
        assertThat(words.say("mail_digest_count", 1234)).isEqualTo(many);
        assertThat(words.date(Words.DateStyle.DIGEST, EVENING)).isEqualTo(date);
    }

    @Test
    void aBrandAddsALanguageWithItsOwnPluralsAndGetsEnglishForWhatItLeavesOut() throws IOException {
        Words polish = words(
                "pl",
                "messages_pl.properties",
                "preview_total={0, plural, one {# wynik} few {# wyniki} other {# wyników}}");

        assertThat(Stream.of(1, 3, 5, 22).map(count -> polish.say("preview_total", count)))
                .containsExactly("1 wynik", "3 wyniki", "5 wyników", "22 wyniki");
        assertThat(polish.date(Words.DateStyle.DIGEST, EVENING)).isEqualTo("środa, 4 marca 2026, 18:05");
        assertThat(polish.say("cancel")).isEqualTo("Cancel");
        assertThat(polish.say("language_name")).isEqualTo("pl");
        assertThat(words("ar", "messages_ar.properties", "").say("direction")).isEqualTo("rtl");
    }

    @Test
    void wordsPropertiesIsReadAsItAlwaysWas() throws IOException {
        Words words = words("en", "words.properties", """
                thousands=.
                subscribe_to=L'{0} d''ici {x} {1}
                preview_total={0} Treffer
                preview_total_one=Ein Treffer
                day_pattern=dd.MM.
                """);

        assertThat(words.say("subscribe_to", "adresse")).isEqualTo("L'adresse d''ici {x} {1}");
        assertThat(words.say("preview_total", 1)).isEqualTo("Ein Treffer");
        assertThat(words.say("preview_total", 12345)).isEqualTo("12.345 Treffer");
        assertThat(words.say("preview_peak", 12345)).isEqualTo("Busiest day: 12.345");
        assertThat(words.date(Words.DateStyle.DAY, EVENING)).isEqualTo("04.03.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        words.properties       | day_pattern=d MMM foo                          | day_pattern
        words.properties       | day_pattern=HH:mm                              | day_pattern
        words.properties       | link_titel=Mine                                | link_titel
        messages_de.properties | time_pattern=d. MMM bis HH                     | time_pattern
        messages_de.properties | preview_total={0, plural, one {x}              | preview_total
        messages_de.properties | subscribe_to={0, plural, one {x} other {y}}    | subscribe_to
        messages_de.properties | link_titel=Meine                               | link_titel
        """)
    void aSlipIsRefusedByItsFileAndKey(String file, String line, String key) {
        assertThatThrownBy(() -> words("de", file, line))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll(file + " in tipoff.brand.folder", key);
    }

    private Words words(String language, String file, String text) throws IOException {
        Files.writeString(root.resolve(file), text);
        BrandFolder folder = BrandTest.folder(root);
        return new BrandMessages(folder).words(new LanguageTag(language), PlainWords.read(folder), FieldLabels.NONE);
    }

    private static Set<String> places(String pattern) {
        return PLACE.matcher(pattern).results().map(place -> place.group(1)).collect(Collectors.toSet());
    }
}
