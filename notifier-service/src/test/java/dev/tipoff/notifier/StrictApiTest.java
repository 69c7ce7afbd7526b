package dev.tipoff.notifier;

import static dev.tipoff.notifier.ApiCalls.call;
import static dev.tipoff.notifier.ApiCalls.get;
import static dev.tipoff.notifier.ApiCalls.lines;
import static dev.tipoff.notifier.ApiCalls.post;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.notifier.http.Problem;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.notifier.signup.SignUps;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.store.alerts.AlertStore;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The API says what it has not understood, and keeps what a reader has agreed to. */
@QuarkusTest
class StrictApiTest {
    @Inject
    AlertStore alerts;

    @Inject
    SignUps signUps;

    private final String reader = "strict-" + UUID.randomUUID();
    private final String email = reader + "@example.org";

    @Test
    void anAddressFiltersAlertsAndFindsItsSubscribers() {
        save("'query': 'fog'");
        post("/api/alerts", "{'email': 'other-%s', 'query': 'hail'}".formatted(email));
        ApiCalls.Answer second = post("/api/alerts", "{'email': '%s', 'query': 'sleet'}".formatted(email));

        assertThat(codes(second)).containsExactly("shared-address");
        assertThat(get("/api/alerts?email=" + email.toUpperCase(Locale.ROOT))
                        .json()
                        .findValuesAsText("query"))
                .containsExactlyInAnyOrder("fog", "sleet");
        assertThat(get("/api/alerts?email=%s&subscriberid=%s".formatted(email, reader))
                        .json()
                        .findValuesAsText("query"))
                .containsExactly("fog");
        assertThat(get("/api/alerts?email=nobody-" + email).json().path("items"))
                .isEmpty();
        assertThat(get("/api/subscribers?email=" + email).json().findValuesAsText("id"))
                .containsExactlyInAnyOrder(reader, second.at("/subscriberId"));
        assertThat(Stream.of("/api/alerts?email=", "/api/alerts?email=nobody", "/api/subscribers")
                        .map(path -> get(path).status()))
                .containsOnly(400);
    }

    @ParameterizedTest
    @CsvSource({
        "/api/alerts?subscriber_id=a, subscriberId", "/api/alerts?e-mail=a@example.org, email",
        "/api/subscribers/a/deliveries?article_id=1, articleId", "/api/subscribers/a/badge?publications=x, publication",
        "/api/lookup?who=a&articel=1, article"
    })
    void aNearMissOfAFilterIsRefused(String path, String meant) {
        assertThat(get(path).status()).isEqualTo(400);
        assertThat(get(path).at("/detail")).endsWith("Did you mean " + meant + "?");
        assertThat(get("/api/alerts?limit=1&_=17").status()).isEqualTo(200);
    }

    @Test
    void fieldsThatHadNoEffectComeBackAsWarnings() {
        ApiCalls.Answer saved = save(
                "'query': 'fog', 'frequncy': 'daily', 'time': '07:00', 'publication': 'x', 'consent': {'when': 1}");
        String path = "/api/alerts/" + saved.at("/id");

        assertThat(saved.json().path("warnings").findValuesAsText("detail"))
                .containsExactly(
                        "\"frequncy\" is not a field of an alert, and is ignored. Did you mean frequency?",
                        "\"time\" has no effect: the alert is immediate.",
                        "\"publication\" has no effect: tipoff.publications declares none.",
                        "\"consent.when\" is not a field of an alert, and is ignored.");
        assertThat(codes(save("'query': 'fog', 'name': 'Mist'"))).containsExactly("unused-alert-field");
        assertThat(codes(call("PATCH", path, "{'frequency': 'daily', 'time_zone': 'Asia/Tokyo', 'stauts': 'paused'}")))
                .containsExactly("unknown-alert-field");
        assertThat(codes(ApiCalls.raw("PUT", path, "application/json", get(path).text())))
                .isEmpty();
        assertThat(codes(call("PATCH", path, "{'frequency': 'hourly'}"))).isEmpty();
        assertThat(lines("/api/alerts", row("'query': 'hail'"), row("'query': 'snow', 'days': 'mon'"))
                        .at("/warnings/0/line"))
                .isEqualTo("2");
    }

    @Test
    void aQueryErrorComesInTheLanguageThatIsAskedFor() {
        String english = post("/api/preview", "{'query': '(fog'}").at("/detail");

        assertThat(post("/api/preview?lang=de", "{'query': '(fog'}").at("/detail"))
                .contains("Klammer")
                .isNotEqualTo(english);
        assertThat(post("/api/preview?lang=ja", "{'query': '(fog'}").at("/detail"))
                .isEqualTo(english);
    }

    @Test
    void anAlertToBeConfirmedStartsByItsMailAndItsConsentOutlivesIt() {
        ApiCalls.Answer asked = save("'query': 'fog', 'confirm': true, 'locale': 'de_AT'");
        assertThat(asked.status()).isEqualTo(201);
        assertThat(asked.at("/status")).isEqualTo("unconfirmed");
        assertThat(asked.at("/consent/source")).isEqualTo("asked through the API, not confirmed");
        assertThat(save("'query': 'fog', 'confirm': true, 'locale': 'de_AT'").status())
                .isEqualTo(200);
        assertThat(get("/api/subscribers?email=" + email).json().path("items")).isEmpty();

        ReceivedMail mail = await().atMost(Duration.ofMinutes(1))
                .until(() -> NotifierServers.inbox.mailsTo(email), mails -> !mails.isEmpty())
                .get(0);
        assertThat(mail.html()).contains("<html lang=\"de\"");
        assertThat(follow(mail, "confirm")).isEqualTo(303);
        assertThat(get("/api/subscribers?email=" + email).at("/items/0/locale")).isEqualTo("de-AT");
        assertThat(follow(mail, "unsubscribe")).isEqualTo(200);
        String path = "/api/alerts/" + asked.at("/id");
        call("PATCH", path, "{'status': 'active', 'consent': {'at': '2020-01-01T00:00:00Z', 'source': 'rewritten'}}");
        call("DELETE", path, "");
        post("/api/suppressions", "{'email': '%s', 'reason': 'complaint'}".formatted(email));

        JsonNode export = get("/api/subscribers/" + reader).json();
        assertThat(export.path("consents")
                        .valueStream()
                        .map(event -> event.path("event").asText() + " "
                                + event.path("how").asText()))
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("confirmed rewritten"),
                        line -> assertThat(line).startsWith("asked through the API, by key-"),
                        line -> assertThat(line).startsWith("confirmed double opt-in"),
                        line -> assertThat(line).isEqualTo("unsubscribed by the link in a mail"),
                        line -> assertThat(line).startsWith("confirmed through the API"),
                        line -> assertThat(line).startsWith("deleted through the API"));
        assertThat(export.at("/suppression/reason").asText()).isEqualTo("complaint");
        assertThat(NotifierServers.inbox.mailsTo(email)).hasSize(1);

        call("DELETE", "/api/subscribers/" + reader, "");
        assertThat(get("/api/subscribers/" + reader).status()).isEqualTo(404);
    }

    @Test
    void aConfirmationThatCannotBeSentIsSaidSo() {
        post("/api/suppressions", "{'email': '%s', 'reason': 'bounce'}".formatted(email));

        assertThat(codes(save("'query': 'fog', 'confirm': true"))).containsExactly("barred-address");
    }

    @Test
    void aConfirmationForAnAlertThatHasJustChangedIsAConflict() {
        String id = save("'query': 'fog', 'confirm': true").at("/id");
        call("PATCH", "/api/alerts/" + id, "{'email': '%s', 'name': 'Mist'}".formatted(email));
        Alert stale = alerts.get(id).await().indefinitely().orElseThrow();
        call("PATCH", "/api/alerts/" + id, "{'email': '%s', 'name': 'Haze'}".formatted(email));
        await().until(() -> Instant.now().isAfter(stale.createdAt().plusSeconds(1)));

        assertThatThrownBy(() -> signUps.askToConfirm(stale, new EmailAddress(email), null, "through the API")
                        .await()
                        .indefinitely())
                .isInstanceOfSatisfying(
                        ProblemException.class,
                        refusal -> assertThat(refusal.kind()).isEqualTo(Problem.Kind.CONFLICT));
        assertThat(get("/api/alerts/" + id).at("/name")).isEqualTo("Haze");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'status': 'active'", "'webhookUrl': 'https://example.org/hook'", "'locale': 'Klingon!'"})
    void whatCannotBeConfirmedIsRefused(String field) {
        assertThat(save("'query': 'fog', 'confirm': true, " + field).status()).isEqualTo(400);
    }

    @Test
    void anExportFromBeforeAnErasureDoesNotBringTheReaderBack() {
        String exported = save("'query': 'fog'").text();
        String other = post("/api/alerts", "{'email': 'other-%s', 'query': 'fog'}".formatted(email))
                .text();
        call("DELETE", "/api/subscribers/" + reader, "");

        ApiCalls.Answer imported = ApiCalls.raw(
                "POST",
                "/api/alerts",
                "application/x-ndjson",
                String.join("\n", exported, other, exported.replace("\"" + reader + "\"", "\"renamed\"")));

        assertThat(imported.at("/accepted")).isEqualTo("1");
        assertThat(imported.json().path("rejected").findValuesAsText("detail"))
                .hasSize(2)
                .allMatch(detail -> detail.contains("was erased"));
        assertThat(get("/api/subscribers/" + reader).status()).isEqualTo(404);
        assertThat(lines(
                                "/api/alerts",
                                row("'id': '%s', 'query': 'fog', 'consent': {'at': '%s'}"
                                        .formatted(reader, Instant.now().plusSeconds(1))))
                        .at("/accepted"))
                .isEqualTo("1");
    }

    private ApiCalls.Answer save(String fields) {
        return post("/api/alerts", row(fields));
    }

    private String row(String fields) {
        return "{'subscriberId': '%s', 'email': '%s', %s}".formatted(reader, email, fields);
    }

    private static List<String> codes(ApiCalls.Answer answer) {
        return answer.json().required("warnings").findValuesAsText("code");
    }

    private static int follow(ReceivedMail mail, String kind) {
        String path = Pattern.compile("/" + kind + "/\\S+")
                .matcher(mail.text())
                .results()
                .findFirst()
                .orElseThrow()
                .group();
        return ApiCalls.send(ApiCalls.anonymous(path).POST(HttpRequest.BodyPublishers.noBody()))
                .status();
    }
}
