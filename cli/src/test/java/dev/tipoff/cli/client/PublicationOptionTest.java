package dev.tipoff.cli.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.cli.client.ScriptedApi.Reply;
import dev.tipoff.cli.client.ScriptedApi.Request;
import dev.tipoff.core.input.JsonInput;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PublicationOptionTest extends CommandFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            publish       | "id":"1","title":"Snow"
            publish       | "id":"1","retracted":true
            alerts import | "email":"a@example.org","query":"snow"
            """)
    void aRecordsOwnPublicationIsUntouchedAndTheOptionFillsTheRest(String command, String fields) throws IOException {
        serveSite(Request::acceptAll);
        String file = file("""
                {%1$s,"publication":"The  Herald"}
                {%1$s,"publication":"default"}
                {%1$s,"publication":{"name":"x"}}
                {%1$s,"publication":" "}
                {%1$s,"publication":null}
                {%1$s}
                """.formatted(fields));

        assertThat(remote(arguments(command, file, "--publication", "daily")).exit())
                .isZero();
        String printed = run(arguments(command, file, "--publication", "daily", "--dry-run"))
                .out();

        assertThat(publications(posted()))
                .containsExactly(
                        "\"The  Herald\"", "\"default\"", "{\"name\":\"x\"}", "\"daily\"", "\"daily\"", "\"daily\"")
                .isEqualTo(publications(printed));
    }

    @Test
    void aFeedsArticlesTakeTheOption() throws IOException {
        serveSite(Request::acceptAll);
        String feed = file("""
                <rss version="2.0"><channel><link>https://example.org</link>
                <item><guid>1</guid><title>Snow</title></item></channel></rss>""");

        remote("publish", feed, "--publication", "daily");

        assertThat(publications(posted())).containsExactly("\"daily\"");
    }

    @Test
    void aTableNamesItBesideThePublicationDate() throws IOException {
        serveSite(Request::acceptAll, "rent:number");

        remote("publish", file("""
                id,title,Publication,Publication date,retracted,rent
                1,Snow,daily,2026-01-31,,12000000.25
                2,,daily,,yes,
                3,Rain,,,,12000000.25
                """));

        assertThat(posted()).isEqualTo("""
                {"id":"1","publication":"daily","title":"Snow","publishedDate":"2026-01-31T00:00:00Z","fields":{"rent":12000000.25}}
                {"id":"2","retracted":true,"publication":"daily"}
                {"id":"3","title":"Rain","fields":{"rent":12000000.25}}
                """);
    }

    @Test
    void aDeclaredFieldOfThatNameKeepsItsColumn() throws IOException {
        serveSite(Request::acceptAll, "publication:keyword");

        remote("publish", file("id,title,Publication\n1,a,Herald\n"));
        remote("publish", file("id,title,Outlet\n2,a,Herald\n"), "--map", "Outlet=publication");
        remote("publish", file("id,title,publication,fields.publication\n3,a,daily,Herald\n"));

        assertThat(posted()).isEqualTo("""
                {"id":"1","title":"a","fields":{"publication":"Herald"}}
                {"id":"2","title":"a","fields":{"publication":"Herald"}}
                {"id":"3","publication":"daily","title":"a","fields":{"publication":"Herald"}}
                """);
    }

    @Test
    void anExportKeepsItsFiltersOnEveryPage() throws IOException {
        String alert = "{\"email\":\"a+b@example.org\",\"publication\":\"daily\",\"locale\":\"de\",\"query\":\"snow\"}";
        serve(request -> new Reply(
                200,
                "{\"items\":[" + alert + "],\"next\":" + (request.target().contains("after") ? "null}" : "\"x\"}")));

        Result result = remote("alerts", "export", "--email", "a+b@example.org", "--publication", "daily");

        String first = "/api/alerts?limit=1000&email=a%2Bb%40example.org&publication=daily";
        assertThat(api.requests).extracting(Request::target).containsExactly(first, first + "&after=x");
        assertThat(result.out().lines()).containsExactly(alert, alert);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "publish - --publication",
                "alerts add a@example.org snow --publication",
                "alerts export --publication",
                "alerts export --email"
            })
    void anEmptyValueIsRefused(String command) throws IOException {
        serveSite(Request::acceptAll);

        Result result = remote(arguments(command, ""));

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("it is empty");
        assertThat(api.requests).isEmpty();
    }

    private static String[] arguments(String command, String... more) {
        return Stream.concat(Stream.of(command.split(" ")), Stream.of(more)).toArray(String[]::new);
    }

    private static List<String> publications(String lines) {
        return lines.lines()
                .map(line -> JsonInput.parse(line).path("publication").toString())
                .toList();
    }
}
