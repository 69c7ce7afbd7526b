package dev.tipoff.notifier;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AlertsApiTest {

    private static final String ALERTS = "/api/alerts";

    @Test
    void theSameSearchIsSavedOnceEvenByRequestsAtTheSameMoment() {
        List<ApiCalls.Answer> answers = IntStream.range(0, 6)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> ApiCalls.post(
                                ALERTS,
                                "{'email':'twin@example.org','query':'"
                                        + (i % 2 == 0 ? "Tesla  recall" : "tesla AND recall") + "'}"),
                        task -> new Thread(task).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();

        assertThat(answers).map(ApiCalls.Answer::status).containsExactlyInAnyOrder(201, 200, 200, 200, 200, 200);
        assertThat(answers.stream().map(answer -> answer.at("/id")).distinct()).hasSize(1);
    }

    @Test
    void anEditedAlertDoesNotStandInForItsFirstQuery() {
        String id = ApiCalls.post(ALERTS, "{'email':'edit@example.org','query':'first'}")
                .at("/id");
        ApiCalls.call("PATCH", ALERTS + "/" + id, "{'query':'second'}");

        ApiCalls.Answer again = ApiCalls.post(ALERTS, "{'email':'edit@example.org','query':'first'}");

        assertThat(again.status()).isEqualTo(201);
        assertThat(ApiCalls.get(ALERTS + "/" + id).at("/name")).isEqualTo("second");
        assertThat(ApiCalls.get(again.header("Location")).at("/query")).isEqualTo("first");
    }

    @Test
    void theOptionsOutlastAPatchAndMakeNoSecondAlert() {
        String alert = "{'email':'options@example.org','query':'calm','frequency':'monthly','dayOfMonth':15";
        ApiCalls.Answer plain = ApiCalls.post(ALERTS, alert + "}");
        String path = ALERTS + "/" + plain.at("/id");
        String options = "'similar':'once','sort':'relevance','quietHours':{'from':'22:00','to':'07:00'}}";
        List<String> fields = List.of("/dayOfMonth", "/similar", "/sort", "/quietHours/from", "/days/0");
        assertThat(fields.stream().map(plain::at)).containsExactly("15", "all", "newest", "", "");

        ApiCalls.Answer again = ApiCalls.post(ALERTS, alert + "," + options);
        assertThat(again.status()).isEqualTo(200);
        assertThat(again.at("/warnings/2/detail")).contains("quietHours", "PATCH");

        ApiCalls.call("PATCH", path, "{" + options);
        ApiCalls.Answer renamed = ApiCalls.call("PATCH", path, "{'name':'Calm'}");
        assertThat(fields.stream().map(renamed::at)).containsExactly("15", "once", "relevance", "22:00", "");
        ApiCalls.Answer reset = ApiCalls.call("PATCH", path, "{'frequency':'weekly','similar':null,'quietHours':null}");
        assertThat(fields.stream().map(reset::at)).containsExactly("", "all", "relevance", "", "monday");
        assertThat(reset.at("/warnings/0/detail")).isEmpty();
    }

    @Test
    void aSubscriberWithWebhooksAloneHasALanguage() {
        String alert =
                "{'subscriberId':'desk-de','query':'hafen','locale':'de','webhookUrl':'https://example.org/hook','status':'paused'}";

        assertThat(ApiCalls.post(ALERTS, alert).at("/locale")).isEqualTo("de");
        assertThat(ApiCalls.get("/api/subscribers/desk-de").at("/locale")).isEqualTo("de");
    }

    @Test
    void putCreatesAndReplacesAndAPatchChangesOnlyWhatItNames() {
        String path = ALERTS + "/my%2Fid";
        String alert =
                "{'email':'put@example.org','query':'rates','name':'Rates','frequency':'Daily','timeZone':'Europe/Vienna',"
                        + "'time':'07:30','days':['tuesday','friday'],'consent':{'at':'2026-01-05T09:00:00Z','source':'form'}}";
        assertThat(ApiCalls.call("PUT", path, alert).status()).isEqualTo(201);
        assertThat(ApiCalls.call("PUT", path, alert).status()).isEqualTo(200);

        ApiCalls.Answer patched = ApiCalls.call(
                "PATCH", path, "{'frequency':'weekly','status':'paused','name':null,'time_zone':'Asia/Tokyo'}");

        assertThat(Stream.of(
                                "/id",
                                "/name",
                                "/frequency",
                                "/timeZone",
                                "/time",
                                "/days/0",
                                "/status",
                                "/consent/source",
                                "/email")
                        .map(patched::at))
                .containsExactly(
                        "my/id",
                        "rates",
                        "weekly",
                        "Asia/Tokyo",
                        "07:30",
                        "monday",
                        "paused",
                        "form",
                        "put@example.org");
        assertThat(ApiCalls.call("DELETE", path, "").status()).isEqualTo(204);
        assertThat(ApiCalls.get(path).status()).isEqualTo(404);
        assertThat(ApiCalls.call("PATCH", path, "{}").status()).isEqualTo(404);
    }

    @Test
    void noImportRevivesAnUnsubscribedAlertButAskingForItByNameDoes() {
        String reader = "'email':'gone@example.org','subscriberId':'gone','query':'rates'";
        String id = ApiCalls.post(ALERTS, "{" + reader + ",'status':'unsubscribed'}")
                .at("/id");

        ApiCalls.Answer imported = ApiCalls.lines(
                ALERTS,
                "{" + reader + "}",
                "{'id':'" + id + "'," + reader + ",'status':'active'}",
                "{'id':'copy'," + reader + "}");

        assertThat(imported.at("/accepted")).isEqualTo("3");
        assertThat(ApiCalls.get(ALERTS + "?subscriberId=gone").json().findValuesAsText("status"))
                .containsExactly("unsubscribed", "unsubscribed");
        assertThat(ApiCalls.post(ALERTS, "{" + reader + "}").at("/status")).isEqualTo("unsubscribed");
        assertThat(ApiCalls.call("PATCH", ALERTS + "/" + id, "{'status':'active'}")
                        .at("/status"))
                .isEqualTo("active");
    }

    @Test
    void anImportNamesEachBadRowAndStopsAtTheLimitWhichPagingThenShows() {
        Stream<String> rows = IntStream.range(0, 6)
                .mapToObj(i -> "{'email':'many@example.org','subscriberId':'many','query':'word" + i + "'}");
        ApiCalls.Answer answer = ApiCalls.lines(
                ALERTS,
                Stream.concat(
                                Stream.of(
                                        "{'email':'x@example.org','query':'oil OR'}",
                                        "{'subscriberId':'nobody','query':'oil'}"),
                                rows)
                        .toArray(String[]::new));

        assertThat(answer.at("/accepted")).isEqualTo("5");
        assertThat(answer.json().findValuesAsText("line")).containsExactly("1", "2", "8");
        assertThat(answer.at("/rejected/2/detail")).contains("5 alerts");

        ApiCalls.Answer first = ApiCalls.get(ALERTS + "?subscriberId=many&limit=3");
        ApiCalls.Answer second = ApiCalls.get(ALERTS + "?subscriberId=many&limit=3&after=" + first.at("/next"));
        assertThat(second.json().path("next").isNull()).isTrue();
        assertThat(Stream.of(first, second).flatMap(page -> page.json().findValuesAsText("query").stream()))
                .containsExactlyInAnyOrder("word0", "word1", "word2", "word3", "word4");
    }

    @Test
    void anAlertKeepsItsGrammarUntilItsTextChangesAndItsTextStillFindsIt() {
        String old = "'email':'old@example.org','subscriberId':'old','query':'C++ jobs'";
        ApiCalls.lines(ALERTS, "{'id':'old'," + old + ",'languageVersion':1,'status':'unsubscribed'}");

        assertThat(grammarOf(ApiCalls.post(ALERTS, "{" + old + "}"))).isEqualTo("old unsubscribed 1: c jobs");
        assertThat(grammarOf(ApiCalls.post(ALERTS, "{" + old + ",'language':'de'}")))
                .isEqualTo("old unsubscribed 1: c jobs");
        assertThat(grammarOf(ApiCalls.call("PATCH", ALERTS + "/old", "{'status':'active'}")))
                .isEqualTo("old active 1: c jobs");
        assertThat(grammarOf(ApiCalls.call("PUT", ALERTS + "/old", "{" + old + "}")))
                .isEqualTo("old active 1: c jobs");
        assertThat(grammarOf(ApiCalls.call("PATCH", ALERTS + "/old", "{'query':'C++ job'}")))
                .isEqualTo("old active 3: c++ job");
        assertThat(ApiCalls.post(ALERTS, "{" + old + ",'languageVersion':99}").at("/detail"))
                .contains("languageVersion");
    }

    @Test
    void oneTextInTwoLanguagesIsTwoAlertsAndAPatchKeepsTheLanguage() {
        String search = "{'email':'two@example.org','query':'gift'%s}";
        ApiCalls.Answer english = ApiCalls.post(ALERTS, search.formatted(""));
        ApiCalls.Answer german = ApiCalls.post(ALERTS, search.formatted(",'language':'de-AT'"));

        assertThat(german.status()).isEqualTo(201);
        assertThat(ApiCalls.post(ALERTS, search.formatted(",'language':'EN'")).at("/id"))
                .isEqualTo(english.at("/id"));
        assertThat(ApiCalls.post(ALERTS, search.formatted(",'language':'de'")).at("/id"))
                .isEqualTo(german.at("/id"));
        assertThat(ApiCalls.call("PATCH", ALERTS + "/" + german.at("/id"), "{'name':'Gift'}")
                        .at("/language"))
                .isEqualTo("de-AT");
    }

    private static String grammarOf(ApiCalls.Answer alert) {
        return "%s %s %s: %s"
                .formatted(
                        alert.at("/id"),
                        alert.at("/status"),
                        alert.at("/languageVersion"),
                        alert.at("/interpretation"));
    }
}
