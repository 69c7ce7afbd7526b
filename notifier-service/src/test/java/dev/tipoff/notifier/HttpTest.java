package dev.tipoff.notifier;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.input.JsonInput;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What all routes share, and the small ones. */
@QuarkusTest
@QuarkusTestResource(NotifierServers.class)
class HttpTest {

    @Test
    void everyDescribedRouteExistsAndNeedsAKey() {
        JsonNode paths = ApiCalls.get("/q/openapi?format=json").json().path("paths");
        assertThat(paths.size()).isGreaterThan(7);
        paths.properties().stream()
                .filter(path -> path.getKey().startsWith("/api/"))
                .forEach(path -> path.getValue().fieldNames().forEachRemaining(method -> {
                    if (!method.equals("parameters")) {
                        ApiCalls.Answer answer =
                                ApiCalls.send(ApiCalls.anonymous(path.getKey().replaceAll("\\{\\w+}", "x"))
                                        .method(method.toUpperCase(Locale.ROOT), HttpRequest.BodyPublishers.noBody()));
                        assertProblem(answer, 401, "unauthorized", "Bearer");
                    }
                }));
    }

    @ParameterizedTest
    @CsvSource({"Bearer second-key, 200", "bearer test-key, 200", "Bearer test-ke, 401", "Basic test-key, 401"})
    void eachListedKeyWorksAndNoOther(String header, int status) {
        assertThat(ApiCalls.send(ApiCalls.anonymous("/api/alerts").header("Authorization", header))
                        .status())
                .isEqualTo(status);
    }

    @Test
    void aRouteNeedsAKeyByDefaultAndIsToldWhoseItIs() {
        HttpRequest.Builder second = ApiCalls.anonymous("/test/identity").header("Authorization", "Bearer second-key");

        assertProblem(ApiCalls.send(ApiCalls.anonymous("/test/identity")), 401, "unauthorized", "Bearer");
        assertThat(ApiCalls.get("/test/identity").text())
                .matches("key-[0-9a-f]{8}")
                .isNotEqualTo(ApiCalls.send(second).text());
    }

    @ParameterizedTest
    @CsvSource({
        "/status, test-key, 200, ''",
        "/status, wrong, 401, Basic",
        "/api/alerts, test-key, 401, Bearer",
        "/manage, wrong, 200, ''"
    })
    void aBasicPasswordOpensTheStatusPageAloneAndIsIgnoredOnAReadersPage(
            String path, String password, int status, String challenge) {
        String login = Base64.getEncoder().encodeToString(("anybody:" + password).getBytes(UTF_8));

        ApiCalls.Answer answer = ApiCalls.send(ApiCalls.anonymous(path).header("Authorization", "Basic " + login));

        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.header("WWW-Authenticate").split(" ", 2)[0]).isEqualTo(challenge);
    }

    @Test
    void everyMistakeGetsAProblemDocumentThatNamesIt() {
        assertProblem(ApiCalls.get("/api/nothing"), 404, "not-found", "/api/nothing");
        assertProblem(ApiCalls.get("/api/preview"), 405, "method-not-allowed", "GET");
        assertProblem(ApiCalls.post("/api/articles", "{'id':"), 400, "invalid-input", "JSON");
        assertProblem(ApiCalls.post("/api/articles", ""), 400, "invalid-input", "");
        assertProblem(ApiCalls.post("/api/articles", "{'id':1}"), 400, "invalid-input", "title");
        assertProblem(ApiCalls.get("/api/alerts?after=%21"), 400, "invalid-input", "after");
        assertProblem(ApiCalls.get("/api/alerts?limit=0"), 400, "invalid-input", "limit");
        assertProblem(ApiCalls.get("/api/alerts?subscriberId="), 400, "invalid-input", "subscriberId");
        assertProblem(
                ApiCalls.post(
                        "/api/alerts", "{'email':'a@example.org','query':'a','webhookUrl':'http://127.0.0.1:1/hook'}"),
                400,
                "invalid-input",
                "tipoff.webhooks.allowed-networks");
    }

    @Test
    void whatIsTooLargeIsRefusedWithItsLimit() {
        assertProblem(
                ApiCalls.post("/api/articles", "{'id':1,'title':'t','body':'" + "x".repeat(600_000) + "'}"),
                413,
                "too-large",
                "512 KB");
        assertProblem(
                ApiCalls.post("/api/preview", "{'query':'" + "word ".repeat(3000) + "'}"),
                400,
                "invalid-query",
                "10000");
        assertProblem(
                ApiCalls.post("/api/articles", "{'id':1,'title':'t','body':'" + "x".repeat(21_000_000) + "'}"),
                413,
                "too-large",
                "past a limit");
        assertThat(ApiCalls.send(
                        ApiCalls.anonymous("/manage").POST(HttpRequest.BodyPublishers.ofString("x".repeat(300_000)))))
                .satisfies(answer -> assertThat(answer.status()).isEqualTo(413))
                .satisfies(answer -> assertThat(answer.text()).contains("more text than we can take"));
        byte[] large = new byte[33 << 20];
        assertProblem(
                ApiCalls.send(ApiCalls.keyed("/api/articles").POST(HttpRequest.BodyPublishers.ofByteArray(large))),
                413,
                "too-large",
                "32 MB");
        assertProblem(
                ApiCalls.send(ApiCalls.keyed("/api/articles")
                        .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large)))),
                413,
                "too-large",
                "32 MB");
    }

    @Test
    void aBadLineIsNamedAndTheOthersAreTaken() {
        ApiCalls.Answer answer = ApiCalls.lines(
                "/api/articles", "{'id':1,'title':'One'}\r", "", "  oops", "{'id':2}", "{'id':3,'title':'Three'}", "");

        assertThat(answer.status()).isEqualTo(202);
        assertThat(answer.at("/accepted")).isEqualTo("2");
        assertThat(answer.json().path("rejected").findValuesAsText("line")).containsExactly("3", "4");
    }

    @Test
    void aClientThatAsksBeforeItSendsIsAnswered() {
        assertThat(ApiCalls.send(ApiCalls.keyed("/api/articles")
                                .expectContinue(true)
                                .POST(HttpRequest.BodyPublishers.ofString("{\"id\":1,\"title\":\"One\"}")))
                        .status())
                .isEqualTo(202);
    }

    @Test
    void anIdThatIsAUrlCanBeRetracted() {
        assertThat(ApiCalls.call(
                                "DELETE",
                                "/api/articles/" + URLEncoder.encode("https://example.org/a/../b?c=1;d#e", UTF_8),
                                "")
                        .status())
                .isEqualTo(202);
    }

    @Test
    void aSuppressionIsShownInAnyLetterCaseUntilItIsLifted() {
        assertThat(ApiCalls.post("/api/suppressions", "{'email':'Some+One@example.org','reason':'Complaint'}")
                        .status())
                .isEqualTo(200);
        assertThat(ApiCalls.get("/api/suppressions/some+one@EXAMPLE.org").at("/reason"))
                .isEqualTo("complaint");
        assertThat(ApiCalls.call("DELETE", "/api/suppressions/some%2Bone%40example.org", "")
                        .status())
                .isEqualTo(204);
        assertProblem(ApiCalls.get("/api/suppressions/some+one@example.org"), 404, "not-found", "not suppressed");
        assertProblem(
                ApiCalls.post("/api/suppressions", "{'email':'a@example.org','reason':'other'}"),
                400,
                "invalid-input",
                "bounce");
    }

    @Test
    void everyQueryCaseHoldsThroughPreview() throws IOException {
        assertThat(Files.readAllLines(Path.of("../src-shared/search/src/test/resources/query-cases.jsonl")))
                .hasSizeGreaterThan(50)
                .allSatisfy(text -> {
                    JsonNode line = JsonInput.parse(text);
                    ApiCalls.Answer answer = ApiCalls.raw("POST", "/api/preview", "application/json", text);
                    if (line.has("refused")) {
                        assertProblem(answer, 400, "invalid-query", "");
                        assertThat(line.has("position") ? answer.at("/position") : "")
                                .isEqualTo(line.path("position").asText());
                    } else {
                        assertThat(answer.json().path("matches")).isEqualTo(line.path("matches"));
                        assertThat(answer.json().path("warnings").isEmpty()).isNotEqualTo(line.has("warns"));
                    }
                });
    }

    @Test
    void healthShowsEachServerAndMetricsAreServed() {
        ApiCalls.Answer health = ApiCalls.send(ApiCalls.anonymous("/q/health"));
        assertThat(health.at("/status")).isEqualTo("UP");
        assertThat(health.json().findValuesAsText("name")).contains("kafka", "elasticsearch", "cassandra");
        assertThat(ApiCalls.send(ApiCalls.anonymous("/q/metrics")).text())
                .contains("tipoff_immediate_latency_seconds_bucket");
    }

    private static void assertProblem(ApiCalls.Answer answer, int status, String type, String detail) {
        assertThat(answer.status())
                .as("%s: %s", answer.response().request(), answer.text())
                .isEqualTo(status);
        assertThat(answer.header("Content-Type")).startsWith("application/problem+json");
        assertThat(answer.at("/type")).isEqualTo("urn:tipoff:problem:" + type);
        assertThat(answer.at("/detail")).isNotBlank().contains(detail);
    }
}
