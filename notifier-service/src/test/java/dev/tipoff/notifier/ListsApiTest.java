package dev.tipoff.notifier;

import static dev.tipoff.notifier.ApiCalls.call;
import static dev.tipoff.notifier.ApiCalls.get;
import static dev.tipoff.notifier.ApiCalls.post;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Named lists, and what the API says of queries that use lists and fields. */
@QuarkusTest
class ListsApiTest {
    @Test
    void aListIsKeptWholeAndAChangeShowsInTheNextPreview() {
        String preview = "{'query': 'list:Makers', 'article': {'title': 'Bosch cuts jobs'}}";
        assertThat(post("/api/preview", preview).at("/detail")).contains("PUT /api/lists/makers");

        ApiCalls.Answer created =
                call("PUT", "/api/lists/Makers", "{'entries': [' Siemens ', '', 'Siemens', '!!!', 'a OR b']}");
        assertThat(created.status()).isEqualTo(201);
        assertThat(created.json().path("warnings").findValuesAsText("code"))
                .containsExactly("term-ignored", "entry-as-phrase");
        assertThat(get("/api/lists/makers").text())
                .isEqualTo("{'name':'makers','public':false,'size':3,'entries':['Siemens','!!!','a OR b']}"
                        .replace('\'', '"'));
        assertThat(post("/api/preview", preview).at("/matches")).isEqualTo("false");

        assertThat(call("PUT", "/api/lists/makers", "['Bosch']").status()).isEqualTo(200);
        assertThat(post("/api/preview", preview).at("/matches")).isEqualTo("true");
        assertThat(get("/api/lists").json().findValuesAsText("name")).contains("makers");
    }

    @Test
    void aListAtTheLimitsIsTakenAndOnePastThemChangesNothing() {
        IntFunction<String> list = size -> IntStream.range(0, size)
                .mapToObj(i -> "'" + (i + "ü".repeat(200)).substring(0, 200) + "'")
                .collect(Collectors.joining(",", "[", "]"));

        assertThat(call("PUT", "/api/lists/long", list.apply(10_000)).status()).isEqualTo(201);
        assertThat(call("PUT", "/api/lists/long", list.apply(10_001)).at("/detail"))
                .contains("limit is 10,000");
        assertThat(call("PUT", "/api/lists/long", "{'entrys': []}").at("/detail"))
                .contains("needs entries");
        assertThat(call("PUT", "/api/lists/a%20b", "[]").at("/detail")).contains("cannot be a list's name");
        assertThat(get("/api/lists/long").at("/size")).isEqualTo("10000");
        assertThat(call("DELETE", "/api/lists/long", "").status()).isEqualTo(204);
        assertThat(get("/api/lists/long").status()).isEqualTo(404);
    }

    @Test
    void aListInUseIsDeletedOnlyByForceAndItsAlertsSaySoAndCanStillBeChanged() {
        call("PUT", "/api/lists/junk", "['junk.example']");
        call(
                "PUT",
                "/api/alerts/listed",
                "{'email': 'listed@example.org', 'query': 'news -source:list:junk', 'status': 'paused'}");

        ApiCalls.Answer refused = call("DELETE", "/api/lists/junk", "");
        assertThat(refused.status()).isEqualTo(409);
        assertThat(refused.at("/detail")).contains("listed", "force=true");

        assertThat(call("DELETE", "/api/lists/junk?force=true", "").status()).isEqualTo(204);
        assertThat(call("PATCH", "/api/alerts/listed", "{'status': 'active'}").at("/warnings/0/code"))
                .isEqualTo("unknown-list");
        assertThat(call("PATCH", "/api/alerts/listed", "{'query': 'sport -source:list:junk'}")
                        .status())
                .isEqualTo(400);
    }

    @Test
    void anAlertKeepsItsMeaningUntilItsQueryIsEditedEvenWhereTodaysGrammarWouldRefuseIt() {
        call("PUT", "/api/alerts/older", "{'email': 'older@example.org', 'query': 'rent:cheap', 'languageVersion': 2}");

        ApiCalls.Answer renamed = call("PATCH", "/api/alerts/older", "{'name': 'Flats'}");
        assertThat(renamed.at("/languageVersion")).isEqualTo("2");
        assertThat(renamed.at("/warnings/0/code")).isEqualTo("read-otherwise");
        assertThat(renamed.at("/warnings/0/detail")).contains("refused: rent is a number");

        assertThat(call("PATCH", "/api/alerts/older", "{'query': 'a NEAR/5 b', 'languageVersion': 2}")
                        .at("/detail"))
                .contains("languageVersion 2");

        ApiCalls.Answer edited = call("PATCH", "/api/alerts/older", "{'query': 'rent:<900'}");
        assertThat(edited.at("/languageVersion")).isEqualTo("3");
        assertThat(edited.json().path("warnings")).isEmpty();
    }

    @Test
    void aFilterIsNoRepeatOfTheSameTextSavedBeforeItsFieldWasDeclared() {
        String alert = "{'email': 'twice@example.org', 'query': 'rent:<=900'%s}";
        ApiCalls.Answer asText = post("/api/alerts", alert.formatted(", 'fieldTypes': {}"));
        assertThat(asText.json().path("fieldTypes")).hasToString("{}");
        assertThat(call("PUT", "/api/alerts/" + asText.at("/id"), asText.text().replace("'", ""))
                        .json())
                .isEqualTo(asText.json());

        assertThat(post("/api/alerts", alert.formatted("")).status()).isEqualTo(201);
        assertThat(post("/api/alerts", alert.formatted("")).status()).isEqualTo(200);
    }

    @Test
    void anImportNamesTheWarningsOfEachLineThatItTook() {
        ApiCalls.Answer answer = ApiCalls.lines(
                "/api/alerts",
                "{'email': 'warned@example.org', 'query': 'plain'}",
                "{'email': 'warned@example.org', 'query': 'list:none'}",
                "{'email': 'warned@example.org', 'query': 'WHO salary:>5'}");

        assertThat(answer.at("/accepted")).isEqualTo("2");
        assertThat(answer.at("/rejected/0/line")).isEqualTo("2");
        assertThat(answer.json().path("warnings").findValuesAsText("line")).containsExactly("3", "3");
        assertThat(answer.json().path("warnings").findValuesAsText("code"))
                .containsExactly("common-word", "unknown-field");
        assertThat(answer.at("/warnings/1/detail")).endsWith("site, rent.");
    }

    @Test
    void thePreviewSaysWhenAStarWouldFindMoreThanThePhrase() {
        String request = "{'query': '“interest rate”', 'article': {'title': '%s'}}";

        assertThat(post("/api/preview", request.formatted("Interest rates fall"))
                        .at("/suggestion"))
                .isEqualTo("“interest rate*”");
        assertThat(post("/api/preview", request.formatted("The interest rate falls"))
                        .json()
                        .has("suggestion"))
                .isFalse();
    }
}
