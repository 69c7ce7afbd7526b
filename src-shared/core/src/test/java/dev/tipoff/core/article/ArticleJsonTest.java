package dev.tipoff.core.article;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.publication.Publications;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArticleJsonTest {
    private static final String FULL = """
            {"id":"a-17","title":"Early <b>snow</b>","body":"One.\\nTwo 🌨.","summary":"Short.","category":"weather",\
            "tags":["alps","snow"],"authors":["Weather desk"],"language":"en","source":"example.org",\
            "url":"https://example.org/a-17","publishedDate":"2026-01-05T09:21:05Z","restricted":true,"silent":true,\
            "updatedDate":"2026-01-06T00:00:00Z"}""";

    private final ArticleJson articles = new ArticleJson(ArticleJson.DEFAULT_MAX_BYTES);

    @Test
    void writesBackEveryFieldThatItRead() {
        assertThat(new String(ArticleJson.write(read(FULL)), UTF_8)).isEqualTo(FULL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            17                              | 17
            17.0                            | 17
            1700.00                         | 1700
            " 17 "                          | 17
            123456789012345678901234567890  | 123456789012345678901234567890
            "https://example.org/a?b=1"     | https://example.org/a?b=1
            """)
    void anIdIsTheSameAsNumberAndAsText(String json, String id) {
        assertThat(read("{\"id\":" + json + ",\"title\":\"t\"}").id()).isEqualTo(id);
    }

    @Test
    void htmlStandsInForABlankBodyAsItsText() {
        String html = "<style>p{}</style><h1>Top</h1><p>A <b>b</b>old&nbsp;&amp; x<br>y</p>z<script>no()</script>"
                + "<table><tr><td>one<td>two</table>";
        assertThat(with("\"body\":\" \",\"body_html\":\"" + html + "\"").body())
                .isEqualTo("Top\u2029A bold & x y\u2029z\u2029one\u2029two");
        assertThat(with("\"body\":\"a <i> b\",\"bodyHtml\":\"<p>c\"").body()).isEqualTo("a <i> b");
    }

    @Test
    void cleansControlCharactersAndLoneSurrogates() {
        Article article = (Article) read("""
                {"id":1,"title":" a\\r\\n\\tBcc: b\\u0000","body":"c\\r\\nd\\u0007\\te\\ud800 cafe\\u0301"}""");
        assertThat(article.title()).isEqualTo("a Bcc: b");
        assertThat(article.body()).isEqualTo("c\nd\te\uFFFD café");
    }

    @Test
    void dropsTerminalColourCodesWhole() {
        Article article = with("\"body\":\"\\u001b[1;32mSnow\\u001b[0m\",\"source\":\"\\u001b[32mwire\"");
        assertThat(article).extracting(Article::body, Article::source).containsExactly("Snow", "wire");
    }

    @Test
    void listsMayBeSingleValuesAndOtherSpellingsAreTheSameField() {
        Article article = with("""
                "category":["a"," b ",null,"","a"],"tags":"x, y","published_date":1767604865000,"other":{}""");
        assertThat(article.categories()).containsExactly("a", "b");
        assertThat(article.tags()).containsExactly("x, y");
        assertThat(article.publishedDate()).isEqualTo(Instant.parse("2026-01-05T09:21:05Z"));
    }

    @ParameterizedTest
    @CsvSource({"\"javascript:alert(1)\"", "\"/relative\"", "\"https://\"", "\"https://example.org/\\nx\"", "{}"})
    void leavesOutAUrlThatIsNoWebAddress(String url) {
        assertThat(with("\"url\":" + url).url()).isNull();
    }

    @Test
    void aRetractionNeedsOnlyAnIdAndKeepsContentThatComesAlong() {
        assertThat(read("{\"id\":7,\"retracted\":true}")).isEqualTo(Retraction.of("7"));
        NewsItem withdrawn = read("{\"retracted\":true," + FULL.substring(1));
        assertThat(((Retraction) withdrawn).content()).isEqualTo(read(FULL));
        assertThat(articles.read(ArticleJson.write(withdrawn))).isEqualTo(withdrawn);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            []                                         | must be a JSON object, not a list
            {"title":"t"}                              | id is missing
            {"id":" ","title":"t"}                     | id is blank
            {"id":"a\\nb","title":"t"}                 | control character
            {"id":1.2E+17,"title":"t"}                 | may have lost digits
            {"id":1,"title":" "}                       | title is missing
            {"id":1,"title":{"rendered":"t"}}          | title must be text, not an object
            {"id":1,"title":"t","tags":[{}]}           | Each item of tags must be text
            {"id":1,"title":"t","restricted":"paid"}   | restricted must be true or false, not "paid"
            {"id":1,"title":"t","silent":2}            | silent must be true or false, not 2
            {"id":1,"title":"t","retracted":[true]}    | retracted must be true or false, not a list
            {"id":1,"title":"t","updatedDate":"today"} | updatedDate "today" is not a date
            """)
    void namesTheFieldThatIsWrong(String json, String message) {
        assertThatThrownBy(() -> read(json)).isInstanceOf(BadInput.class).hasMessageContaining(message);
    }

    @Test
    void refusesWhatIsPastALimit() {
        String large = "{\"id\":1,\"title\":\"t\",\"body\":\"" + "é".repeat(270_000) + "\"}";
        assertThatThrownBy(() -> read(large)).isInstanceOf(OverLimit.class).hasMessageContaining("512 KB");
        assertThatThrownBy(() -> articles.read(JsonInput.parse(large))).isInstanceOf(OverLimit.class);
        assertThatThrownBy(() -> with("\"tags\":\"" + "x".repeat(2_001) + "\"")).isInstanceOf(OverLimit.class);
        assertThatThrownBy(() -> ArticleJson.id("x".repeat(2_001))).isInstanceOf(OverLimit.class);
    }

    @Test
    void refusesAnArticleThatWouldOutgrowTheLimitOnceWritten() {
        byte[] json = "{\"id\":1,\"title\":\"t\"}".getBytes(UTF_8);
        assertThatThrownBy(() -> new ArticleJson(json.length).read(json)).isInstanceOf(OverLimit.class);
    }

    @Test
    void damagedBytesAreRefusedOrSurviveARoundTrip() {
        Random random = new Random(17);
        int accepted = 0;
        for (int round = 0; round < 5_000; round++) {
            byte[] json = FULL.getBytes(UTF_8);
            for (int i = random.nextInt(3); i >= 0; i--) {
                json[random.nextInt(json.length)] = (byte) random.nextInt(256);
            }
            NewsItem item;
            try {
                item = articles.read(json);
            } catch (BadInput refused) {
                assertThat(refused.getMessage()).hasSizeLessThan(400).doesNotContain("\n");
                continue;
            }
            assertThat(articles.read(ArticleJson.write(item))).isEqualTo(item);
            accepted++;
        }
        assertThat(accepted).isBetween(100, 4_900);
    }

    private Article with(String fields) {
        return (Article) read("{\"id\":1,\"title\":\"t\"," + fields + "}");
    }

    private NewsItem read(String json) {
        return articles.read(json.getBytes(UTF_8));
    }

    @Test
    void aPublicationIsIgnoredWhereNoneIsDeclaredAndElseMustBeKnown() {
        Function<Publications, Function<String, NewsItem>> reading =
                declared -> value -> new ArticleJson(ArticleJson.DEFAULT_MAX_BYTES, SiteFields.NONE, declared::of)
                        .read(JsonInput.parse("{\"id\": 1, \"title\": \"T\", \"publication\": " + value + "}"));
        Function<String, NewsItem> withBote = reading.apply(Publications.of(List.of("bote")));

        assertThat(Stream.of("\"The Times\"", "{\"name\": 1}").map(reading.apply(Publications.NONE)))
                .containsOnly(withBote.apply("null"), withBote.apply("\"default\""));
        assertThat(new String(ArticleJson.write(withBote.apply("\" Bote\"")), UTF_8))
                .contains("\"publication\":\"bote\"");
        assertThatThrownBy(() -> withBote.apply("\"The Times\""))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("default, bote");
    }
}
