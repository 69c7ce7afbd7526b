package dev.tipoff.system.pages;

import static dev.tipoff.system.pages.BrandedInstall.link;
import static dev.tipoff.system.pages.BrandedInstall.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.system.WebhookReceiver;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The job board of docs/fields.md, from its settings to its mails, with the operators and lists on its pages. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class JobBoardScenarios {
    private static final Map<String, Double> VIENNA = Map.of("lat", 48.2, "lon", 16.4);

    private BrandedInstall board;
    private Service notifier;
    private Service percolator;

    @BeforeAll
    void start() throws IOException {
        board = new BrandedInstall("JobBoardScenarios");
        List<MatchResult> documented = Pattern.compile("(?m)^(tipoff\\.[\\w.-]+)=(.+)$")
                .matcher(Files.readString(Path.of("../docs/fields.md")))
                .results()
                .toList();
        assertThat(documented).isNotEmpty();
        documented.forEach(setting -> board.install.set(setting.group(1), setting.group(2)));
        board.install
                .set("tipoff.pages.proxies", "1")
                .set("tipoff.webhooks.allowed-networks", "127.0.0.1/32")
                .set(
                        "tipoff.brand.folder",
                        board.folder(
                                "brand", Map.of("mail/alert-subject.txt", "{story.title} {story.field('salary')}")))
                .set("mp.messaging.connector.smallrye-kafka.auto.commit.interval.ms", "100");
        notifier = board.install.startNotifier();
        percolator = board.install.startPercolator();
        Service.awaitReady(notifier, percolator);
        board.publish(
                job(
                        "nurse",
                        "Nurse for the WHO office",
                        Map.of("salary", 48_000, "contract", "Permanent", "place", VIENNA)),
                job(
                        "cook",
                        "Cook who loves night shifts",
                        Map.of("salary", 36_000, "contract", "Part-time, seasonal")));
        soon().until(() ->
                BrandedInstall.get(board.url("/subscribe?q=who")).body().contains("2 matches"));
    }

    @AfterAll
    void stop() {
        if (board != null) {
            board.close();
        }
    }

    @Test
    void aReaderFollowsJobsByTheControlsAloneAndHearsOfOneThatARaiseBringsIntoRange() {
        String email = "ada@example.org";
        board.publish(job(
                "old", "Welder", Map.of("salary", 55_000, "remote", true, "contract", "Permanent", "place", VIENNA)));
        try (Browser browser = Browser.open(true)) {
            browser.placeAt(48.20817, 16.37382);
            browser.go(board.url("/subscribe"));
            browser.inspect("jobs-empty");
            browser.type("#field-salary", "45000");
            browser.type("#field-contract", "permanent, Interim");
            browser.click(
                    "Use my location",
                    "contract:permanent OR contract:interim) place:within(48.208,16.374,25km) salary:>=45000");
            browser.awaitText("Contract: Permanent · Salary in euros: 48000");
            browser.type("#field-place", "Vienna");
            browser.awaitText("place is a location");
            browser.type("#field-place", "48.21, 16.37");
            browser.type("#field-salary", "60000");
            browser.find("#field-remote").sendKeys("Yes");
            browser.awaitText("remote:true salary:>=60000");
            browser.type("#email", email);
            browser.inspect("jobs");
            browser.click("Create alert", "Check your inbox");
            browser.go(link(board.mail(email, 1), "confirm"));
            browser.click("Confirm alert", "Your alert is confirmed");

            board.publish(
                    job(
                            "far",
                            "Welder in Graz",
                            Map.of("salary", 70_000, "remote", true, "contract", "Permanent", "place", "47.07,15.44")),
                    job(
                            "old",
                            "Welder",
                            Map.of(
                                    "salary",
                                    "61000",
                                    "remote",
                                    true,
                                    "contract",
                                    "Permanent",
                                    "place",
                                    VIENNA,
                                    "starts",
                                    "2027-02-01")));
            ReceivedMail mail = board.mail(email, 2);
            assertThat(mail.subject()).isEqualTo("Welder 61000");
            assertThat(List.of(mail.text(), mail.html()))
                    .allSatisfy(
                            part -> assertThat(part)
                                    .contains(
                                            "Contract: Permanent · Remote work: yes · Salary in euros: 61000 · Starts: 1 Feb 2027"));
            browser.show(mail.html());
            browser.photograph("jobs-mail");
            board.publish(job(
                    "old",
                    "Welder",
                    Map.of("salary", 65_000, "remote", true, "contract", "Permanent", "place", VIENNA)));
            assertThat(board.inbox.mailsTo(email)).hasSize(2);

            browser.go(link(mail, "manage"));
            browser.click("Edit", "Edit your alert");
            assertThat(browser.find("#query").getDomProperty("value")).isEmpty();
            assertThat(browser.find("#field-contract").getDomProperty("value")).isEqualTo("permanent, Interim");
            browser.type("#field-salary-2", "90000");
            browser.awaitText("salary:60000..90000");
            browser.inspect("jobs-edit");
            browser.click("Save", "salary:60000..90000");
        }
        assertThat(board.alertsOf(email).get(0).path("query").asText())
                .isEqualTo(
                        "contract:(permanent OR Interim) place:within(48.21,16.37,25km) remote:true salary:60000..90000");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oneClickKeepsAWordToItsCapitalsOrLetsAPhraseGoOn(boolean scripts) {
        try (Browser browser = Browser.open(scripts)) {
            browser.go(board.url("/subscribe?q=WHO"));
            browser.awaitText("2 matches");
            browser.type("#field-salary-2", "50000");
            if (scripts) {
                browser.awaitText("salary:<=50000");
                browser.inspect("capitals");
            }
            browser.click("Match the capitals only", "case:WHO salary:<=50000");
            assertThat(browser.find("#query").getDomProperty("value")).isEqualTo("case:WHO");
            assertThat(browser.find("#preview .stories").getText())
                    .contains("Nurse")
                    .doesNotContain("Cook");

            browser.go(board.url("/subscribe?q=%22night+shift%22"));
            browser.awaitText("it would also find 1 more article");
            browser.click("Include those", "Cook who loves");
        }
    }

    @Test
    void readersUsePublicListsAloneAndAChangeReachesAlertsAndWebhooks() throws IOException {
        board.api("PUT", "/lists/trades", Map.of("entries", List.of("Plumber"), "public", true));
        board.api("PUT", "/lists/clients", Map.of("entries", List.of("Acme Works")));
        assertThat(board.subscribe("bob@example.org", "list:trades").statusCode())
                .isEqualTo(200);
        assertThat(board.subscribe("bob@example.org", "list:clients").body())
                .contains("There is no list “clients” that can be used here");
        assertThat(BrandedInstall.get(board.url("/subscribe?q=list:clients")).body())
                .contains("There is no list “clients”");

        try (WebhookReceiver receiver = new WebhookReceiver()) {
            WebhookReceiver.Hook hook = receiver.hook();
            board.api(
                    "PUT",
                    "/alerts/desk",
                    Map.of("subscriberId", "desk", "query", "list:clients NEAR/2 hiring", "webhookUrl", hook.url()));
            board.publish(job("before", "Bolt Ltd is hiring", Map.of()));
            board.api("PUT", "/lists/clients", Map.of("entries", List.of("Acme Works", "Bolt Ltd")));
            board.publish(job("after", "Bolt Ltd hires", Map.of("salary", 1.5, "place", VIENNA)));

            soon().until(() -> !hook.calls().isEmpty());
            assertThat(hook.calls())
                    .singleElement()
                    .satisfies(call -> assertThat(call.json().at("/data/articles/0/fields"))
                            .hasToString("{\"place\":{\"lat\":48.2,\"lon\":16.4},\"salary\":1.5}"));
        }
        assertThat(board.api("GET", "/lookup?who=desk&article=cook", Map.of())
                        .at("/answer/detail")
                        .asText())
                .contains("list:clients NEAR/2 hiring");

        String edit = board.links("desk").manage() + "/alert/edit?alert=desk";
        assertThat(board.post(edit, Map.of("query", "list:clients NEAR/2 hiring", "name", "Clients"))
                        .statusCode())
                .isEqualTo(303);
        assertThat(board.post(edit, Map.of("query", "list:clients")).statusCode())
                .isEqualTo(400);
    }

    @Test
    void aSpreadsheetsColumnsAreFieldsAndABadValueIsRefusedByItsName() throws IOException {
        board.api(
                "POST",
                "/alerts",
                Map.of("email", "cy@example.org", "query", "baker salary:30000..31000 starts:2027-03-14"));
        Path file = Files.writeString(
                board.install.folder().resolve("jobs.csv").toAbsolutePath(),
                "Ref;Title;Salary;Starts\nb1;Baker;30500,50;14.03.2027\nb2;Baker's help;ask;\n");

        Run.Result result = board.install
                .tipoff("publish", file.toString(), "--map", "Ref=id")
                .finish();

        assertThat(result.output()).containsPattern("3.*salary");
        assertThat(board.mail("cy@example.org", 1).subject()).isEqualTo("Baker 30500.5");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aFieldThatIsAddedLaterServesNewAlertsAndChangesNoneThatIsStored() {
        String query = "hours:<=20";
        JsonNode asText = board.api(
                "PUT", "/alerts/hours", Map.of("email", "di@example.org", "subscriberId", "di", "query", query));
        assertThat(asText.at("/warnings/0/detail").asText()).contains("contract, place, remote, salary, starts");

        board.install.set("tipoff.fields.hours", "number");
        Service.awaitReady(percolator.restart(), notifier.restart());
        board.api("POST", "/alerts", Map.of("email", "ed@example.org", "query", query));
        board.publish(job("short", "Gardener", Map.of("hours", 15)));

        assertThat(board.mail("ed@example.org", 1).text()).contains("Gardener").doesNotContain("hours: 15");
        assertThat(board.inbox.mailsTo("di@example.org")).isEmpty();
        assertThat(board.alertsOf("di@example.org")
                        .get(0)
                        .at("/warnings/0/code")
                        .asText())
                .isEqualTo("read-otherwise");

        try (Browser browser = Browser.open(true)) {
            browser.go(board.links("di").manage());
            browser.click("Edit", "keeps the meaning that it was saved with");
            browser.inspect("read-otherwise");
            browser.click("Save", query);
            assertThat(board.alertsOf("di@example.org")
                            .get(0)
                            .at("/warnings/0/code")
                            .asText())
                    .isEqualTo("read-otherwise");
            browser.click("Edit", "keeps the meaning that it was saved with");
            browser.click("Read this search", "Gardener");
            browser.control("Save").click();
            soon().until(() ->
                    board.alertsOf("di@example.org").get(0).path("warnings").isEmpty());
        }
    }

    private static Map<String, Object> job(String id, String title, Map<String, Object> fields) {
        return Map.of(
                "id",
                id,
                "title",
                title,
                "body",
                "Apply by Friday.",
                "url",
                "https://jobs.example.org/" + id,
                "fields",
                fields);
    }
}
