package dev.tipoff.core.match;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.ParsedQuery;
import dev.tipoff.core.query.QueryLimits;
import dev.tipoff.core.query.QueryParser;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.text.Snippet;
import dev.tipoff.text.forms.Language;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The cases are model-labelled. */
class WordMatchingTest {

    private static final DefaultLanguage ENGLISH = DefaultLanguage.named("en");

    @ParameterizedTest(name = "{0}: {1} in {2}")
    @CsvFileSource(resources = "words.txt", delimiter = '|', quoteCharacter = '`')
    void aQueryFindsWhatItShouldAndNothingElse(String language, String query, String found, String notFound) {
        ParsedQuery parsed = parse(query, language);

        assertThat(texts(found)).allMatch(text -> article(text, language).matches(parsed));
        assertThat(texts(notFound)).noneMatch(text -> article(text, language).matches(parsed));
    }

    @ParameterizedTest
    @EnumSource
    void aWordFindsItsOwnSpellingInAnArticleOfAnyLanguage(Language own) {
        String words =
                "Shares Häuser élections Ürünleri выборов المدارس wyborów dell'Europa U.S. C++ cease-fire 삼성전자가 地震 e";
        for (Language other : Language.values()) {
            assertThat(article(words, other.code()).matches(parse(words, own.code())))
                    .as(other.code())
                    .isTrue();
        }
    }

    @Test
    void aStemOfOneLanguageIsNoWordOfAnother() {
        assertThat(article("He took it on the chin.", "en").matches(parse("Chinas", "es")))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"de,", ",de", "de-AT,DEU", "German,Deutsch", "ja,zh", ","})
    void whatNamesNoLanguageWithFormsHasTheInstalls(String ofQuery, String ofArticle) {
        ArticleText text = article("Zwei Häuser", ofArticle).text();

        assertThat(new AnalysedArticle(text, DefaultLanguage.named("de")).matches(parse("Haus", ofQuery)))
                .isTrue();
        assertThat(new AnalysedArticle(text, DefaultLanguage.named("de")).matches(parse("lang:de", ofQuery)))
                .isEqualTo("de".equals(ofArticle));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            bank of england          | Bank of England holds rates.         | [Bank] [of] [England] holds rates.
            "interest rate" -mortgage | The interest rate, and interest.    | The [interest] [rate], and interest.
            child OR (cat dog)       | Children saw a cat.                  | [Children] saw a cat.
            US ceasefire             | The U.S. wants a cease-fire.         | The [U.S]. wants a [cease-fire].
            C++ title:brief          | A brief on C and C++                 | A brief on C and [C++]
            electr*                  | Electric cars                        | [Electric] cars
            "merger bank"~3          | A bank seeks a merger with a big old bank. | A [bank] seeks a [merger] with a big old bank.
            지진                      | 어제 지진이 났다.                       | 어제 [지진]이 났다.
            Tesla                    | <p>One.</p><p>Tesla<sup>1</sup> fell.</p> | [Tesla]1 fell.
            """)
    void whatHasMatchedIsMarked(String query, String body, String marked) {
        Snippet snippet = article(body, "en")
                .snippet(new PreparedQuery(parse(query, "en"), ENGLISH))
                .orElseThrow();

        assertThat(snippet.spans().stream()
                        .map(span -> span.matched() ? "[" + span.text() + "]" : span.text())
                        .collect(Collectors.joining()))
                .isEqualTo(marked);
    }

    @Test
    void aSummaryIsSearchedAndStandsInForARestrictedBody() {
        AnalysedArticle article = new AnalysedArticle(
                new ArticleText(
                        "Deal",
                        "The merger price is secret.",
                        "Two mergers ahead.",
                        List.of(),
                        ArticleFields.NONE,
                        true,
                        Publication.DEFAULT),
                ENGLISH);

        assertThat(article.matches(parse("ahead secret", null))).isTrue();
        assertThat(article.matches(parse("\"secret two\" OR title:ahead", null)))
                .isFalse();
        assertThat(article.snippet(new PreparedQuery(parse("merger price", null), ENGLISH)))
                .map(Snippet::text)
                .contains("Two mergers ahead.");
        assertThat(article.snippet(new PreparedQuery(parse("secret", null), ENGLISH)))
                .isEmpty();
    }

    private static List<String> texts(String list) {
        return list == null ? List.of() : List.of(list.split(" *; *", -1));
    }

    private static ParsedQuery parse(String query, String language) {
        return new QueryParser(QueryLimits.DEFAULT).parse(new QueryText(query, language, GrammarVersion.CURRENT));
    }

    private static AnalysedArticle article(String text, String language) {
        Article article = (Article) new ArticleJson(ArticleJson.DEFAULT_MAX_BYTES)
                .read(JsonNodeFactory.instance
                        .objectNode()
                        .put("id", "1")
                        .put("title", "Brief")
                        .put(text.startsWith("<") ? "bodyHtml" : "body", text.replace("\\n", "\n"))
                        .put("language", language));
        return new AnalysedArticle(ArticleText.of(article), ENGLISH);
    }
}
