package dev.tipoff.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** What an operator does to a running install: replays, imports, exports and new secrets. */
class ReplayScenarios extends ScenarioInstall {
    private static final String NEW_KEY = "the-second-api-key";

    private Service percolator;
    private Service notifier;

    @BeforeAll
    void start() {
        percolator = install.startPercolator();
        notifier = install.startNotifier();
        Service.awaitReady(percolator, notifier);
    }

    /** A restart is slow, so they share one: each case acts before it, and returns what to check after it. */
    @TestFactory
    List<DynamicTest> afterARestartThatReplaysEverythingAndRotatesTheSecrets() throws IOException {
        List<DynamicTest> checks =
                List.of(noSecondMail(), retractionHolds(), unsubscribeHolds(), oldLinkWorks(), bothKeysWork());

        percolator.stop();
        notifier.stop();
        kafka.rewind(Subscription.NEWS);
        kafka.rewind(Subscription.IMMEDIATE);
        install.set("tipoff.links.secrets", "a-secret-that-is-newer," + install.setting("tipoff.links.secrets"))
                .set("tipoff.api.keys", api.key() + "," + NEW_KEY);
        Service.awaitReady(percolator.restart(), notifier.restart());
        kafka.awaitIdle();

        return checks;
    }

    @Test
    void anExportImportsUnchangedWhetherOrNotItsAlertsStillExist() throws IOException {
        importAlerts(Files.writeString(install.folder().resolve("varied.jsonl"), """
                {"id": "rates", "email": "ada@example.org", "query": "\\"interest rate\\" -mortgage", "name": "Zinsen, 利率", \
                "frequency": "daily", "timeZone": "Europe/Vienna", "time": "07:30", "days": ["monday", "friday"], \
                "consent": {"at": "2024-05-01T10:00:00Z", "source": "sign-up form"}}
                {"id": "storms", "email": "bo@example.org", "subscriberId": "17", "query": "title:storm", "status": "paused"}
                {"id": "left", "email": "cy@example.org", "query": "electr*", "frequency": "weekly", "status": "unsubscribed"}
                """));
        String exported = export();
        Path file = Files.writeString(install.folder().resolve("exported.jsonl"), exported);
        assertThat(exported)
                .contains("Zinsen, 利率", "Europe/Vienna", "07:30", "friday", "sign-up form", "paused", "unsubscribed");

        api.delete("rates");
        api.delete("storms");
        importAlerts(file);

        assertThat(export()).isEqualTo(exported);
    }

    private DynamicTest noSecondMail() {
        Reader reader = Reader.alone();
        api.add(reader.immediate());
        ArticleRequest article = reader.story();
        publish(article);

        return dynamicTest("an article that was mailed is not mailed again", () -> {
            assertThat(subjectsTo(reader)).containsExactly(article.title());
            assertThat(reasons(reader)).containsExactly("sent");
            assertThat(percolator.metric("tipoff_articles_total", "outcome=\"replayed\""))
                    .isPositive();
            assertThat(notifier.metric("tipoff_repeats_avoided_total")).isPositive();
        });
    }

    private DynamicTest retractionHolds() throws IOException {
        Reader reader = Reader.alone();
        api.add(reader.immediate());
        ArticleRequest wrong = reader.story();
        ArticleRequest right = reader.story();
        retractBeforeItIsMailed(reader, wrong, () -> api.retract(wrong.id()));
        Path archive = Files.writeString(install.folder().resolve("articles.jsonl"), Json.lines(List.of(wrong, right)));

        return dynamicTest("a retraction outlives the replay and a second import", () -> {
            done(install.tipoff("publish", archive.toString()));
            kafka.awaitIdle();

            assertThat(subjectsTo(reader)).containsExactly(right.title());
            assertThat(reasons(reader)).contains("retracted");
        });
    }

    private DynamicTest unsubscribeHolds() throws IOException {
        Reader staying = Reader.alone();
        List<Reader> leaving = Reader.crowd(2, staying.word());
        Path list = Files.writeString(
                install.folder().resolve("alerts.jsonl"),
                Json.lines(List.of(
                        staying.immediate(),
                        leaving.get(0).immediate(),
                        leaving.get(1).immediate().withId("own-id"))));
        importAlerts(list);
        publish(staying.story());
        leaving.forEach(reader -> clickUnsubscribe(onlyMailTo(reader)));
        publish(staying.story());

        return dynamicTest("an unsubscribe outlives the replay and a second import", () -> {
            importAlerts(list);
            publish(staying.story());

            assertThat(mailsTo(staying)).hasSize(3);
            assertOneMailEach(leaving);
            assertThat(api.alert("own-id").status()).isEqualTo("unsubscribed");
        });
    }

    private DynamicTest oldLinkWorks() {
        Reader reader = Reader.alone();
        String alertId = api.add(reader.immediate()).id();
        publish(reader.story());
        ReceivedMail old = onlyMailTo(reader);

        return dynamicTest("a link that the old secret signed still works", () -> {
            publish(reader.story());
            assertThat(mailsTo(reader).get(1).header("List-Unsubscribe")).isNotEqualTo(old.header("List-Unsubscribe"));

            clickUnsubscribe(old);

            assertThat(api.alert(alertId).status()).isEqualTo("unsubscribed");
        });
    }

    private DynamicTest bothKeysWork() {
        Api withNewKey = new Api(api.url(), NEW_KEY);
        Api.SavedAlert alert = api.add(Reader.alone().immediate());
        assertThatThrownBy(() -> withNewKey.alert(alert.id()))
                .isInstanceOfSatisfying(
                        Http.Refused.class,
                        refused -> assertThat(refused.status()).isEqualTo(401));

        return dynamicTest("the old API key and the new one both work", () -> {
            assertThat(api.alert(alert.id())).isEqualTo(alert);
            assertThat(withNewKey.alert(alert.id())).isEqualTo(alert);
        });
    }

    private void importAlerts(Path file) {
        done(install.tipoff("alerts", "import", file.toString()));
    }

    private String export() {
        return String.join(
                "\n",
                done(install.tipoff("alerts", "export"))
                        .output()
                        .lines()
                        .filter(line -> line.startsWith("{"))
                        .toList());
    }

    /** As a mail provider does, by RFC 8058. */
    private static void clickUnsubscribe(ReceivedMail mail) {
        Http.body(Http.to(mail.header("List-Unsubscribe").replaceAll("^<|>$", ""))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(mail.header("List-Unsubscribe-Post"))));
    }
}
