package dev.tipoff.core.query;

import static dev.tipoff.core.i18n.Translations.assertTranslated;
import static dev.tipoff.core.i18n.Translations.say;
import static dev.tipoff.core.query.QueryParserTest.DECLARED;
import static dev.tipoff.core.query.QueryParserTest.today;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.text.forms.Language;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryWordingTest {
    private final QueryParser parser =
            new QueryParser(QueryLimits.DEFAULT, DECLARED, new DefaultLanguage(Language.ENGLISH));

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "refused.txt", delimiterString = "=>", quoteCharacter = '`')
    void aRefusalIsSaidInEachLanguage(String typed) {
        assertThatExceptionOfType(QueryError.class)
                .isThrownBy(() -> parser.parse(today(typed)))
                .satisfies(refusal -> assertTranslated(refusal.wording()));
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(
            resources = {"accepted.txt", "accepted-v2.txt", "accepted-v3.txt"},
            delimiterString = "=>",
            quoteCharacter = '`')
    void aWarningIsSaidInEachLanguage(String typed, String interpretation, String codes) {
        assertWarnsInEachLanguage(today(typed), codes);
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "accepted-v1.txt", delimiterString = "=>", quoteCharacter = '`')
    void soIsOneOfTheFirstGrammar(String typed, String interpretation, String codes) {
        assertWarnsInEachLanguage(new QueryText(typed, null, GrammarVersion.V1), codes);
    }

    @ParameterizedTest
    @EnumSource(Warnings.Kind.class)
    void eachKindOfWarningHasItsMessage(Warnings.Kind kind) {
        assertTranslated(kind.of("oil", 2, 0, null).wording());
    }

    @ParameterizedTest
    @ValueSource(strings = {"C++", "case:WHO", "rent:cheap"})
    void todaysReadingOfAStoredTextIsSaidInEachLanguage(String typed) {
        assertTranslated(Suggestions.readOtherwise(new QueryText(typed, null, GrammarVersion.V1), DECLARED)
                .orElseThrow()
                .wording());
    }

    @Test
    void soIsTheLossOfAField() {
        assertTranslated(Suggestions.readOtherwise(today("rent:<=900"), SiteFields.NONE)
                .orElseThrow()
                .wording());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            en | 1     | find 1 more article.
            en | 12345 | find 12,345 more articles.
            de | 1     | Suche einen weiteren Artikel.
            de | 12345 | Suche 12.345 weitere Artikel.
            fr | 2     | trouverait 2 articles de plus.
            es | 1     | encontraría 1 artículo más.
            """)
    void furtherArticlesAreCountedAsTheLanguageDoes(String language, long more, String ending) {
        Warning warning =
                Suggestions.wider(today("\"interest rate\"")).orElseThrow().warning(more);

        assertThat(say(language, warning.wording())).endsWith(ending);
    }

    @Test
    void aLimitIsInPlainDigitsInEnglish() {
        assertThatExceptionOfType(QueryError.class)
                .isThrownBy(() -> parser.parse(today("a".repeat(10_001))))
                .withMessage("The query is past the limit of 10000 characters. Split it into several.")
                .satisfies(refusal -> assertThat(say("de", refusal.wording())).contains("10.000 Zeichen"));
    }

    private void assertWarnsInEachLanguage(QueryText typed, String codes) {
        List<Warning> warnings = parser.parse(typed).warnings();

        assertThat(warnings.isEmpty()).isEqualTo(codes == null);
        warnings.forEach(warning -> assertTranslated(warning.wording()));
    }
}
