package dev.tipoff.cli.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.cli.client.ScriptedApi.Reply;
import dev.tipoff.cli.client.ScriptedApi.Request;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FeedsCommandTest extends CommandFixture {

    private static final Path READERS = Path.of("src/test/resources/opml/readers.opml");

    private static final String ITS_FEEDS = """
            {"url":"https://gazette.example/rss","title":"Gazette"}
            {"url":"https://cafe.example/feed","title":"Café society"}
            {"url":"http://plain.example/atom.xml","title":"No type"}
            {"url":"https://salt.example/?feed=rss&copy=1&lang=en","title":"Salt & Pepper — daily"}
            {"url":"https://quoted.example/rss","title":"The"}
            {"url":"https://xn--zrich-kva.example/alle%20news","title":"Zürich"}
            {"url":"https://old.example/rss","title":"Old style"}
            {"url":"http://show.example/feed","title":"A show"}
            """;

    @ParameterizedTest
    @CsvSource({"UTF-8, false", "UTF-8, true", "UTF-16LE, true", "ISO-8859-1, false"})
    void anExportIsReadAsReadersWriteIt(Charset charset, boolean marked) throws IOException {
        serve(Request::acceptAll);
        String text = (marked ? "\uFEFF" : "") + Files.readString(READERS).replace("UTF-8", charset.name());

        Result result = remote(
                "feeds",
                "import",
                Files.writeString(dir.resolve("feeds"), text, charset).toString());

        assertThat(result).isEqualTo(new Result(0, "", "Imported 8 feeds.\n"));
        assertThat(posted()).isEqualTo(ITS_FEEDS);
    }

    @Test
    void eachOutlineThatIsLeftOutIsNamedByItsLine() throws IOException {
        serve(request -> new Reply(200, "{\"accepted\":1,\"rejected\":[{\"line\":2,\"detail\":\"Private.\"}]}"));
        String file = file("""
                <opml><body>
                <outline type="HTML+XPath" xmlUrl="https://a.example/"/>
                <outline description="<a href="x">y</a>" xmlUrl="https://b.example/"/>
                <outline xmlUrl="https://c.example/"/>
                <outline xmlUrl="user/1/label/News"/>
                <outline xmlUrl="https://d.example/"/>
                </body></opml>""");

        Result result = remote("feeds", "import", file);

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err())
                .contains("line 2: Its type", "line 3: A quote", "line 5: url must be", "line 6: Private.")
                .endsWith("Imported 1 feed; 4 refused.\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                  | is empty
            <rss><channel/></rss>                               | not OPML
            <opml><body><outline xmlUrl="https://a.example/"/>  | cut off
            <opml><body><outline text="A folder"/></body></opml> | no feeds
            <!DOCTYPE opml [<!ENTITY a "b">]><opml/>            | declares entities
            """)
    void aFileThatIsNoListOfFeedsIsRefused(String content, String cause) throws IOException {
        Result result = run("feeds", "import", "--dry-run", file(content));

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains(cause);
    }

    @Test
    void aFileInAnEncodingThatItDoesNotDeclareNeedsTheOption() throws IOException {
        String file = Files.writeString(
                        dir.resolve("feeds"), Files.readString(READERS), Charset.forName("windows-1252"))
                .toString();

        assertThat(run("feeds", "import", "--dry-run", file).err()).contains("line 9: This is not UTF-8 text");
        assertThat(run("feeds", "import", "--dry-run", "--encoding", "windows-1252", file)
                        .out())
                .isEqualTo(ITS_FEEDS);
    }

    @Test
    void thousandsGoInSeveralRequestsWithTheGivenDefaults() throws IOException {
        serve(Request::acceptAll);
        String file = file(IntStream.range(0, 1200)
                .mapToObj(i -> "<outline xmlUrl='https://example.org/" + i + "'>")
                .collect(Collectors.joining("", "<opml><body>", "</body></opml>")));

        assertThat(remote("feeds", "import", "--publication", "bote", "--interval", "1h", file)
                        .exit())
                .isZero();
        assertThat(posts()).hasSize(3);
        assertThat(posted().lines())
                .hasSize(1200)
                .allMatch(line -> line.startsWith("{\"publication\":\"bote\",\"interval\":\"1h\",\"url\""));
    }

    @Test
    void anExportImportsAgainWithEveryOptionAndLogin() throws IOException {
        String paid = "{\"url\":\"https://%s@example.org/?a=1&amp;b\",\"title\":\"<Paid> \\\"新闻\\\" 😀 & co\","
                + "\"name\":\"Paid\",\"interval\":\"90s\",\"idPrefix\":\"wire\",\"source\":\"Wire\","
                + "\"publication\":\"bote\",\"restricted\":\"true\"}";
        String plain = "{\"url\":\"https://example.org/b\",\"name\":\"plain\"}";
        serve(request -> new Reply(
                200,
                request.target().contains("after=")
                        ? "{\"items\":[" + plain + ",{\"name\":\"configured\"}],\"next\":null}"
                        : "{\"items\":["
                                + paid.replace("%s", request.target().contains("logins=true") ? "me:pw" : "***")
                                + "],\"next\":\"n\"}"));

        Result export = remote("feeds", "export");

        assertThat(export.err()).contains("Exported 2 feeds.", "password", "in the settings are left out");
        assertThat(run("feeds", "import", "--dry-run", file(export.out())).out().lines())
                .containsExactly(paid.replace("%s", "me:pw"), plain);
    }

    @Test
    void addSendsOnlyTheOptionsThatItWasGiven() throws IOException {
        serve(request -> new Reply(201, "{\"name\":\"desk\"}"));

        assertThat(remote("feeds", "add", "https://example.org/a").err()).startsWith("Added the feed desk.");
        remote("feeds", "add", "desk", "https://example.org/a", "--no-restricted", "--id-prefix", "wire");

        assertThat(posts())
                .map(Request::body)
                .containsExactly(
                        "{\"url\":\"https://example.org/a\"}",
                        "{\"url\":\"https://example.org/a\",\"name\":\"desk\",\"idPrefix\":\"wire\",\"restricted\":false}");
    }
}
