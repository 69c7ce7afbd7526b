package dev.tipoff.cli.client;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.cli.client.ScriptedApi.Reply;
import dev.tipoff.cli.client.ScriptedApi.Request;
import dev.tipoff.core.input.JsonInput;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClientCommandsTest extends CommandFixture {
    @Test
    void publishesInOrderInRequestsOfBoundedRowsAndBytes() throws IOException {
        serveSite(Request::acceptAll);
        String lines = IntStream.range(0, 1_200)
                .mapToObj(id -> "{\"id\":\"" + id + "\",\"title\":\"" + "é".repeat(id < 3 ? 300_000 : 1) + "\"}\n")
                .collect(joining());

        assertThat(remote("publish", file(lines)).exit()).isZero();

        assertThat(posts())
                .extracting(request -> request.body().lines().count())
                .containsExactly(1L, 1L, 500L, 500L, 198L);
        assertThat(posted()).isEqualTo(lines);
        assertThat(posts().get(0))
                .extracting(Request::target, Request::authorization, Request::contentType)
                .containsExactly("/api/articles", "Bearer test-key", "application/x-ndjson");
    }

    @Test
    void namesTheFilesOwnLineForRowsRefusedHereAndByTheServer() throws IOException {
        serveSite(request -> new Reply(202, "{\"accepted\":2,\"rejected\":[{\"line\":2,\"detail\":\"Too large.\"}]}"));
        String file = file("Export\nid,title,body\n1,a,\"x\ny\"\n2,,\n\n3,c,\n4,d,\n");

        Result result = remote("publish", file);

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err())
                .contains(
                        file + ", line 5: title is missing",
                        file + ", line 7: Too large.",
                        "Published 2 articles; 2 refused.");
    }

    @Test
    void sendsLessAtOnceToAServerWithASmallerLimit() throws IOException {
        serveSite(request -> request.body().length() > 60 ? new Reply(413, "") : request.acceptAll());
        Result result = remote("publish", file("id,title\n1,a\n2," + "b".repeat(60) + "\n3,c\n4,d\n"));
        assertThat(result.err()).contains("line 3: It is too large", "Published 3 articles; 1 refused.");
    }

    @Test
    void saysWhereItStoppedWhenTheKeyIsRefused() throws IOException {
        serve(request -> new Reply(401, ""));
        Result result = remote("alerts", "import", file("email,query\na@example.org,snow\n"));
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("TIPOFF_API_KEY", "Stopped at", "line 2");
    }

    @Test
    void sendsNothingIfAFileIsMissing() throws IOException {
        serveSite(Request::acceptAll);
        Result result = remote(
                "publish", file("id,title\n1,a\n"), dir.resolve("typo.csv").toString());
        assertThat(result.err()).contains("typo.csv: There is no such file.");
        assertThat(api.requests).isEmpty();
    }

    @Test
    void aDryRunNeedsNoStackAndChecksQueries() throws IOException {
        String file = file("""
                Subscriber ID;Query;Frequency;Time zone;Time;Days;Consent at;Consent source
                7;café;Weekly;europe/vienna;7:30;Sat;01/02/2026;form
                8;(open
                """);

        Result result = run("alerts", "import", "--dry-run", "--date-order", "dmy", file);

        assertThat(result.out()).isEqualTo("""
                {"subscriberId":"7","query":"café","frequency":"weekly","timeZone":"Europe/Vienna","time":"07:30",\
                "days":["saturday"],"consent":{"at":"2026-02-01T00:00:00Z","source":"form"}}
                """);
        assertThat(result.err()).contains("line 3: ", "read 1 alert; 1 refused.");
        assertThat(result.exit()).isEqualTo(1);
    }

    @Test
    void printsEachRowsWarningsWithItsLineInTheFile() throws IOException {
        serve(request -> new Reply(200, """
                {"accepted":2,"rejected":[],"warnings":[{"line":2,"code":"x","detail":"Careful."}]}"""));
        String file = file("Readers\nemail,query\na@example.org,snow\n\nb@example.org,snow -snow\n");

        Result sent = remote("alerts", "import", file);
        Result dry = run("alerts", "import", "--dry-run", file);

        assertThat(sent.err()).contains(file + ", line 5: Warning: Careful.", "Imported 2 alerts.");
        assertThat(dry.err()).contains(file + ", line 5: Warning: ").doesNotContain("line 3");
        assertThat(sent.exit()).isZero();
        assertThat(dry.exit()).isZero();
    }

    @Test
    void readsTheFrequenciesOfGoogleAlerts() throws IOException {
        String file = file("""
                Email,Query,How often
                a@example.org,a1,As-it-happens
                a@example.org,a2,At most once a day
                a@example.org,a3,At most once a week
                a@example.org,a4,as it happens
                a@example.org,a5,ONCE A DAY
                a@example.org,a6,Once a week
                """);

        assertThat(run("alerts", "import", "--dry-run", file).out().lines())
                .map(line -> JsonInput.parse(line).path("frequency").asText())
                .containsExactly("immediate", "daily", "weekly", "immediate", "daily", "weekly");
    }

    @Test
    void aTableOfAlertsCarriesTheLanguageAndTheGrammarAsASpreadsheetWritesThem() throws IOException {
        String table = file("Email;Query;Lang;Language version\na@example.org;C++;de-AT;1.0\n");

        assertThat(run("alerts", "import", "--dry-run", table).out())
                .contains("\"language\":\"de-AT\",\"languageVersion\":1,");
    }

    @Test
    void exportsEveryPageInAFormThatImportsUnchanged() throws IOException {
        String alert = "{\"id\":\"%s\",\"subscriberId\":\"7\",\"email\":\"a@example.org\",\"query\":\"地震\","
                + "\"language\":\"ja\",\"languageVersion\":1,\"frequency\":\"hourly\",\"timeZone\":\"UTC\",\"status\":\"paused\"%s}";
        String derived = ",\"interpretation\":\"x\",\"warnings\":[]";
        serve(request -> new Reply(
                200,
                request.target().endsWith("&after=a%2B%26")
                        ? "{\"items\":[" + alert.formatted("b", derived) + "],\"next\":null}"
                        : "{\"items\":[" + alert.formatted("a", derived) + "],\"next\":\"a+&\"}"));

        String exported = remote("alerts", "export").out();

        assertThat(exported.lines()).containsExactly(alert.formatted("a", ""), alert.formatted("b", ""));
        assertThat(run("alerts", "import", "--dry-run", file(exported)).out()).isEqualTo(exported);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-hotel paris", "-Volvo truck", "-car jaguar", "-day night", "@home", "\"interest rate\""})
    void addsAQueryAsItWasTyped(String query) throws IOException {
        serve(request -> new Reply(201, "{\"id\":\"1\",\"warnings\":[{\"detail\":\"Careful.\"}]}"));

        Result result = remote(
                "alerts",
                "add",
                "a@example.org",
                query,
                "--frequency",
                "daily",
                "--days",
                "sat,sun",
                "--language",
                "de");

        assertThat(result.err()).contains("Added", "Warning: Careful.");
        String sent = api.requests.get(0).body();
        assertThat(JsonInput.parse(sent).get("query").asText()).isEqualTo(query);
        assertThat(sent).contains("\"days\":[\"saturday\",\"sunday\"]", "\"language\":\"de\"");
    }

    @Test
    void addsAnAlertThatItsReaderIsToConfirm() throws IOException {
        serve(request -> new Reply(201, "{\"id\":\"1\",\"status\":\"unconfirmed\"}"));

        Result result = remote(
                "alerts", "add", "a@example.org", "snow", "--publication", "default", "--locale", "de", "--confirm");

        assertThat(posted()).contains("\"publication\":\"default\"", "\"locale\":\"de\"", "\"confirm\":true");
        assertThat(result.err()).contains("Added", "once the reader has confirmed it");
    }

    @Test
    void addsAnImmediateAlertWithATimeOrDaysOnlyIfTheyWereGiven() throws IOException {
        serve(request -> new Reply(200, "{\"id\":\"1\"}"));

        Result plain = remote("alerts", "add", "a@example.org", "snow");
        remote("alerts", "add", "a@example.org", "snow", "--time", "07:30", "--days", "mon");

        assertThat(plain.err()).contains("has this alert already").doesNotContain("confirmed");
        assertThat(posts().get(0).body()).doesNotContain("\"time\"", "days", "publication", "locale", "confirm");
        assertThat(posts().get(1).body()).contains("\"time\":\"07:30\"", "\"days\":\"mon\"");
    }

    @Test
    void importsExactlyTheFieldsOfEachRowSoThatTheServerCanWarnOfThem() throws IOException {
        serve(Request::acceptAll);
        String lines = """
                {"email":"a@example.org","query":"snow"}
                {"email":"a@example.org","query":"rain","time":"07:30","frequncy":"daily"}
                """;

        remote("alerts", "import", file(lines));

        assertThat(posted()).isEqualTo(lines);
    }

    @Test
    void halfACharacterInAQueryDoesNotBecomeAQuestionMark() throws IOException {
        serve(Request::acceptAll);

        remote("alerts", "import", file("{\"email\":\"a@example.org\",\"query\":\"snow\\ud83d\"}"));

        assertThat(posted()).contains("\"query\":\"snow\uFFFD\"");
    }

    @Test
    void aTableOfAlertsCarriesPublicationLocaleAndConfirm() throws IOException {
        serve(Request::acceptAll);
        String table = file("""
                Email;Query;Lang;Publication;Locale;Confirm;Time
                a@example.org;snow;en;daily;pt_br;yes;
                b@example.org;snow;;;;perhaps;
                """);

        Result sent = remote("alerts", "import", table);

        assertThat(posted()).isEqualTo("""
                {"email":"a@example.org","query":"snow","locale":"pt_br","confirm":"yes","publication":"daily","language":"en"}
                """);
        assertThat(sent.err()).contains("line 3: confirm must be true or false");
        assertThat(run("alerts", "import", "--dry-run", table).out())
                .contains("\"publication\":\"daily\",\"locale\":\"pt-BR\",\"confirm\":true", "\"language\":\"en\"");
    }

    @Test
    void namesTheLineOfAnErasedReader() throws IOException {
        serve(request -> new Reply(200, "{\"accepted\":1,\"rejected\":[{\"line\":2,\"detail\":\"Erased.\"}]}"));

        Result result = remote("alerts", "import", file("email,query\na@example.org,snow\nb@example.org,snow\n"));

        assertThat(result.err()).contains("line 3: Erased.", "Imported 1 alert; 1 refused.");
        assertThat(result.exit()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "publish FILE",
                "alerts import FILE",
                "alerts add a@example.org snow",
                "alerts export",
                "lists list",
                "hold",
                "rebuild"
            })
    void saysWhyAKeyMayNotDoThisAndAsksOnce(String command) throws IOException {
        serve(request -> new Reply(403, "{\"status\":403,\"detail\":\"This key lacks the scope.\"}"));
        String file = file("email,query\na@example.org,snow\n");

        Result result = remote(Stream.of(command.split(" "))
                .map(word -> word.replace("FILE", file))
                .toArray(String[]::new));

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("This key lacks the scope. (HTTP 403)");
        assertThat(api.requests).hasSize(1);
    }

    @Test
    void showsWhyTheServerRefusedAQuery() throws IOException {
        serve(request -> new Reply(400, "{\"detail\":\"A bracket is open.\",\"position\":2}"));
        Result result = remote("alerts", "add", "a@example.org", "a (b");
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("A bracket is open. (position 2)");
    }

    @Test
    void saysHowToStartAStackWhereNoneRuns() {
        Result result = run("alerts", "export");
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("./tipoff up");
    }
}
