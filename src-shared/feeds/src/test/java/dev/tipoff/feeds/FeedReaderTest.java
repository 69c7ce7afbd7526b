package dev.tipoff.feeds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.publication.Publication;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FeedReaderTest {

    private static final FeedOptions PLAIN = new FeedOptions("desk", null, false, null);

    @Test
    void readsRss() {
        Article article = only(rss("""
                <language>en-GB</language>
                <item xmlns:content="http://purl.org/rss/1.0/modules/content/">
                  <guid isPermaLink="false">17</guid><title>Early snow</title><link>/alps/17</link>
                  <description>It &lt;b&gt;fell&lt;/b&gt;.</description>
                  <content:encoded><![CDATA[<p>It fell</p><p>all night.</p><script>track()</script>]]></content:encoded>
                  <category>Weather</category><author>desk@example.org (A. Reporter)</author>
                  <pubDate>Mon, 05 Jan 2026 10:21:05 +0100</pubDate>
                </item>"""));

        assertThat(article)
                .isEqualTo(new Article(
                        "desk:17",
                        "Early snow",
                        "It fell\u2029all night.",
                        "It fell.",
                        List.of("Weather"),
                        List.of(),
                        List.of("A. Reporter"),
                        "en",
                        "example.org",
                        "https://www.example.org/alps/17",
                        Instant.parse("2026-01-05T09:21:05Z"),
                        null,
                        false,
                        false,
                        ArticleFields.NONE,
                        Publication.DEFAULT));
    }

    @Test
    void readsAtomAndTellsItsTextFromItsHtml() {
        List<Article> articles = articles("""
                <feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://example.org/news/" xml:lang="de">
                  <author><name>City desk</name></author>
                  <entry><id>a</id><title>On &lt;b&gt; &amp;amp; more</title><link href="a.html"/>
                    <updated>2026-01-05T09:21:05.123456Z</updated><content>1 &lt;i&gt; 2</content></entry>
                  <entry xml:lang="fr"><id>b</id><title type="html">On &lt;b&gt;bold&lt;/b&gt; &amp;amp; more</title>
                    <link type="application/pdf" href="b.pdf"/><link type="text/html" href="/b"/>
                    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>One</p><p>two</p></div></content>
                  </entry>
                  <entry xmlns:media="http://search.yahoo.com/mrss/"><id>c</id><title>Film</title>
                    <media:group><media:description>Ten minutes</media:description></media:group></entry>
                </feed>""");

        assertThat(articles)
                .extracting(Article::title, Article::body, Article::url, Article::language)
                .containsExactly(
                        tuple("On <b> &amp; more", "1 <i> 2", "https://example.org/news/a.html", "de"),
                        tuple("On bold & more", "One\u2029two", "https://example.org/b", "fr"),
                        tuple("Film", "Ten minutes", null, "de"));
        assertThat(articles.get(0).authors()).containsExactly("City desk");
        assertThat(articles.get(0).publishedDate()).isEqualTo("2026-01-05T09:21:05.123456Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<!DOCTYPE rss SYSTEM 'rss-0.91.dtd'><rss version='0.91'><channel><item><title>Caf&eacute;</title></item></channel></rss>",
                "\n <?xml version='1.0'?><rss version='2'><channel><skipHours><hour>noon</hour></skipHours><item><title>Ca<i>f</i>é</title></item></channel></rss>",
                "<r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns='http://purl.org/rss/1.0/'><channel/><item><title>Café</title></item></r:RDF>",
                "<feed version='0.3' xmlns='http://purl.org/atom/ns#'><entry><title>Café</title></entry></feed>",
                "<feed xmlns='http://www.w3.org/2005/Atom'><link rel='self'/><entry><title>Café</title></entry></feed>"
            })
    void readsEveryVersion(String feed) {
        assertThat(only(feed).title()).isEqualTo("Café");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            AT&T &nbsp;&unknown; $1                      | AT&T &unknown; $1
            It&#146;s&#8;on                              | It’s on
            <![CDATA[Tom &amp; Jerry&#8217;s R&D]]>      | Tom & Jerry’s R&D
            &lt;script&gt;alert(1)&lt;/script&gt;        | <script>alert(1)</script>
            """)
    void aTitleIsText(String written, String title) {
        assertThat(only(rss("<item><title>" + written + "</title></item>")).title())
                .isEqualTo(title);
    }

    @Test
    void aLinkThatIsOnlyAQueryKeepsThePathOfItsBase() {
        assertThat(only(rss("<item xml:base='https://example.org/news/show'><title>t</title><link>?id=7</link></item>"))
                        .url())
                .isEqualTo("https://example.org/news/show?id=7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"javascript:alert(1)", " JavaScript:go()", "java&#9;script:go()", "data:text/html,x"})
    void onlyAWebAddressBecomesALink(String link) {
        assertThat(only(rss("<item><title>t</title><link>" + link + "</link></item>"))
                        .url())
                .isNull();
        assertThat(only(rss("<item><title>t</title><guid>" + link + "</guid></item>"))
                        .url())
                .isNull();
        assertThat(only(rss("<item xml:base='" + link + "'><title>t</title><link>a</link></item>"))
                        .url())
                .isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Mon, 05 Jan 2026 04:21:00 EST    | 2026-01-05T09:21:00Z
            lun, 5 jan 2026 10:21 +01:00     | 2026-01-05T09:21:00Z
            Monday, 5 January 26 09:21:00 Z  | 2026-01-05T09:21:00Z
            05 Jan 2026 09:21:00             | 2026-01-05T09:21:00Z
            2026-01-05                       | 2026-01-05T00:00:00Z
            01/05/2026                       |
            1767604860                       |
            """)
    void aDateIsReadOrLeftOut(String date, Instant instant) {
        Feed feed = read(rss("<item><title>t</title><pubDate>" + date + "</pubDate></item>"), PLAIN);

        assertThat(feed.items().get(0).article().publishedDate()).isEqualTo(instant);
        assertThat(feed.unreadDates()).isEqualTo(instant == null ? List.of(date) : List.of());
    }

    @Test
    void idsOutlastEditsAndReordering() {
        String linked = "<item><title>%s</title><link>https://example.org/a</link></item>";
        String dated = "<item><title>B</title><description>%s</description><pubDate>2026-01-05</pubDate></item>";
        String bare = "<item><title>Weather</title><description>Sun</description></item>";

        List<String> ids = ids(rss(linked.formatted("A") + dated.formatted("old") + bare), PLAIN);

        assertThat(ids).doesNotHaveDuplicates().startsWith("desk:https://example.org/a");
        assertThat(ids(rss(bare + dated.formatted("new") + linked.formatted("A, mended")), PLAIN))
                .containsExactly(ids.get(2), ids.get(1), ids.get(0));
        assertThat(ids(rss(bare.replace("Sun", "Rain")), PLAIN)).doesNotContainAnyElementsOf(ids);
    }

    @Test
    void idsCollideNeitherBetweenFeedsNorWithinOne() {
        FeedOptions unnamed = new FeedOptions(null, null, false, null);
        String item = "<item><guid>1</guid><title>A</title></item>";

        assertThat(ids(rss("<title>World</title>" + item), unnamed))
                .isEqualTo(ids(rss("<title>World</title><ttl>5</ttl>" + item), unnamed))
                .doesNotContainAnyElementsOf(ids(rss("<title>Sport</title>" + item), unnamed));
        assertThat(ids(rss(item + item.replace("A", "B") + item), PLAIN))
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void aRestrictedBodyBecomesNeitherSummaryNorTitle() {
        String feed = rss("""
                <item xmlns:c="http://purl.org/rss/1.0/modules/content/"><title>A</title>
                  <description>Secret</description><c:encoded>Secret</c:encoded></item>
                <item><description>Untitled secret</description></item>""");

        Feed restricted = read(feed, new FeedOptions("desk", null, true, null));

        assertThat(restricted.items())
                .map(Feed.Item::article)
                .extracting(Article::restricted, Article::summary)
                .containsExactly(tuple(true, null));
        assertThat(restricted.refused()).map(Feed.Refused::line).containsExactly(3);
        assertThat(articles(feed)).map(Article::title).containsExactly("A", "Untitled secret");
    }

    @Test
    void anItemOverTheLimitSpoilsNoOther() {
        Feed feed = read(
                rss("<item><title>Long</title><description>" + "a&lt;br&gt;".repeat(1000) + "&amp;".repeat(600_000)
                        + "</description></item><item><title>Short</title></item>"),
                PLAIN);

        assertThat(feed.items()).map(item -> item.article().title()).containsExactly("Short");
        assertThat(feed.refused())
                .map(Feed.Refused::cause)
                .singleElement()
                .asString()
                .contains("512 KB");
    }

    @Test
    void theEncodingComesFromTheMarkThenTheDeclarationThenTheHeader() {
        String feed = rss("<item><title>“Café”</title></item>");
        String declared = "<?xml version='1.0' encoding='ISO-8859-1'?>" + feed;
        Charset windows = Charset.forName("windows-1252");

        assertThat(List.of(
                        FeedText.of(("\uFEFF" + declared).getBytes(UTF_8), null),
                        FeedText.of(declared.getBytes(StandardCharsets.UTF_16), null),
                        FeedText.of(declared.getBytes(windows), "text/xml; charset=utf-8"),
                        FeedText.of(feed.getBytes(windows), "application/rss+xml; charset=windows-1252"),
                        FeedText.of(feed.getBytes(UTF_8), "text/xml")))
                .allSatisfy(text -> assertThat(text.text()).contains("“Café”"));
    }

    static Stream<Arguments> unreadable() {
        return Stream.of(
                Arguments.of("", "empty"),
                Arguments.of("<!doctype html>\n<html lang=en><p>Moved", "web page"),
                Arguments.of("<opml/>", "not RSS or Atom"),
                Arguments.of("<feed/>", "no known version"),
                Arguments.of("<?xml version='1.0' encoding='runes'?><rss/>", "RUNES"),
                Arguments.of("\n<!--\n-->\n<rss><channel><item></channel></rss>", "at line 4"),
                Arguments.of("<!DOCTYPE rss [<!ENTITY e SYSTEM 'notes.txt'>]>" + rss("&e;"), "declares entities"),
                Arguments.of("<!DOCTYPE rss [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]>" + rss("&b;"), "declares entities"),
                Arguments.of(rss("<a>".repeat(50_000)), "depth"),
                Arguments.of(rss("<a/>".repeat(500_000)), "500,000"),
                Arguments.of(rss("<item/>".repeat(10_001)), "10,000"),
                Arguments.of(rss("<![CDATA[".repeat(200_000)), "not well-formed"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void unreadable(String feed, String cause) {
        assertThatThrownBy(() -> read(feed, PLAIN)).isInstanceOf(BadInput.class).hasMessageContaining(cause);
    }

    @Test
    void aNativeImageHasEveryParserThatRomeLoadsByName() throws IOException {
        Properties rome = new Properties();
        try (InputStream plugins = getClass().getResourceAsStream("/com/rometools/rome/rome.properties")) {
            rome.load(plugins);
        }
        JsonNode registered = JsonInput.parse(Files.readAllBytes(
                Path.of("src/main/resources/META-INF/native-image/dev.tipoff/tipoff-feeds/reflect-config.json")));

        assertThat(rome.stringPropertyNames().stream()
                        .filter(key -> key.endsWith("Parser.classes"))
                        .flatMap(key -> Stream.of(rome.getProperty(key).strip().split("[, ]+", -1))))
                .isNotEmpty()
                .isSubsetOf(registered.findValuesAsText("name"));
    }

    private static String rss(String content) {
        return "<rss version='2.0'><channel><link>https://www.example.org</link>" + content + "</channel></rss>";
    }

    private static Feed read(String feed, FeedOptions options) {
        return new FeedReader(new ArticleJson(ArticleJson.DEFAULT_MAX_BYTES), options)
                .read(FeedText.of(feed.getBytes(UTF_8), null));
    }

    private static List<String> ids(String feed, FeedOptions options) {
        return read(feed, options).items().stream()
                .map(item -> item.article().id())
                .toList();
    }

    private static List<Article> articles(String feed) {
        return read(feed, PLAIN).items().stream().map(Feed.Item::article).toList();
    }

    private static Article only(String feed) {
        List<Article> articles = articles(feed);
        assertThat(articles).hasSize(1);
        return articles.get(0);
    }
}
