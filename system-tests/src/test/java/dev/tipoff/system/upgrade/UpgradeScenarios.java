package dev.tipoff.system.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.CqlSession;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.local.Installation;
import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.client.SeenApi;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.ServerAddresses;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Stores;
import dev.tipoff.system.install.Subscription;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Today's programs on what format version 1 left behind, three hours later. {@link FixtureRecorder} says what that is. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class UpgradeScenarios {
    private final FixtureFolder folder = FixtureFolder.of("v1");
    private final ServerAddresses servers = ServerAddresses.forTests();
    private final Inbox inbox = Inbox.start();
    private ExampleSite site;
    private ReleaseOutput released;
    private Install install;
    private KafkaSnapshot topics;
    private Service percolator;
    private Api api;

    @BeforeAll
    void restoreAndStart() throws Exception {
        released = folder.read("output", ReleaseOutput.class).get(0);
        // The prefix is fixed, so a run that was killed may have left its data on servers that outlive it.
        folder.install(servers, inbox.port(), Installation.locate()).close();
        install = folder.install(servers, inbox.port(), Installation.locate())
                .clockAt(released.at().plus(Duration.ofHours(3)));
        api = install.api();
        topics = new KafkaSnapshot(folder, install.kafka(), servers.kafka());
        new CassandraSnapshot(folder, servers.cassandra()).restore(topics.restore());
        new SearchSnapshot(folder, servers.elasticsearch()).restore();
        site = new ExampleSite();
        site.feedTitles.add("Glacier survey ends");
        percolator = install.startPercolator();
        Service.awaitReady(percolator, install.startNotifier());
    }

    @AfterAll
    void stop() {
        install.close();
        topics.close();
        site.close();
        inbox.close();
    }

    @Test
    @Order(1)
    void theApiShowsAllThatItShowed() {
        assertHolds(get("/alerts").path("items"), released.alerts());
        assertHolds(new SeenApi(api).export("ada"), released.export());
        assertThat(get("/suppressions/bounced@example.org").path("reason").asText())
                .isEqualTo("bounce");
        assertThat(api.call("POST", "/webhooks/secret", Map.of("webhookUrl", ExampleSite.HOOK)))
                .contains(released.webhookSecret());
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> get("/lookup?who=NEW@example.org")
                        .at("/requests/0/query")
                        .asText()
                        .equals("lighthouse"));
        assertThat(get("/lookup?who=dead@example.org&article=https://example.org/quarry")
                        .at("/answer/reason")
                        .asText())
                .isEqualTo("dead-letter");
        assertThat(get("/lookup?who=queued@example.org&article=tunnel-1")
                        .at("/answer/reason")
                        .asText())
                .isEqualTo("on-hold");
        assertThat(get("/dead-letters/news").findValuesAsText("key"))
                .as("without the dismissed one")
                .containsExactly("untitled");
        assertThat(get("/dead-letters/seen").findValuesAsText("cause"))
                .singleElement()
                .asString()
                .contains("articleIds");
    }

    @Test
    @Order(1)
    void everyAlertIsInCassandraAndTheReleasedProgramsCanWriteNoMore() {
        try (CqlSession session = Stores.cassandra(servers.cassandra())) {
            assertThat(session.execute("SELECT id, status, query FROM " + install.prefix() + "tipoff.alerts"))
                    .map(row -> List.of(row.getString(0), row.getString(1), row.getString(2)))
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(released.alerts()
                            .valueStream()
                            .map(alert -> Stream.of("id", "status", "query")
                                    .map(field -> alert.path(field).asText())
                                    .toList())
                            .toList());
        }
        assertThat(Http.send(Http.to("http://" + servers.elasticsearch() + "/" + install.prefix()
                                        + "tipoff-alerts/_doc/first")
                                .DELETE())
                        .body())
                .contains("no write index");
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(Http.body(
                                Http.to(install.publicUrl() + "/q/metrics").header("Accept", "text/plain")))
                        .contains("tipoff_problems{check=\"stores\",} 0", "tipoff_problems{check=\"alert-index\",} 0"));
    }

    @Test
    @Order(2)
    void theHoldStandsAndThenAllThatWaitedIsSentOnce() {
        install.kafka().awaitIdle(Subscription.NEWS);
        assertThat(get("/hold").path("reason").asText()).isEqualTo("upgrade");
        assertThat(inbox.mails()).isEmpty();

        Http.body(api.request("/hold").DELETE());
        api.call("POST", "/dead-letters/delivery/replay", Map.of());
        await().atMost(Duration.ofMinutes(1)).until(() -> percolator.metric("tipoff_feed_polls_total") > 0);
        awaitIdle();

        assertThat(inbox.mails())
                .map(UpgradeScenarios::summary)
                .containsExactlyInAnyOrder(
                        "full: [Example] Orchard harvest is early",
                        "dead: [Example] Quarry to reopen",
                        "queued: [Example] Tunnel closes tonight",
                        "queued: [Example] Tunnel opens again",
                        "feed: [Example] Glacier survey ends");
        assertThat(site.calls).singleElement().satisfies(call -> {
            assertThat(call.id()).isEqualTo(released.refusedCallId());
            assertThat(call.body()).contains("Orchard harvest is early");
        });
    }

    @Test
    @Order(3)
    void theHalfSentWindowIsFinishedAndOnlyTheUnansweredDigestRepeated() {
        List<ReceivedMail> digests = newMails(() -> drain("hourly_", install.now()));

        assertThat(digests)
                .map(ReceivedMail::recipient)
                .containsExactlyInAnyOrder("second@example.org", "third@example.org");
        assertThat(digests)
                .allSatisfy(
                        digest -> assertThat(digest.text()).contains("River level falls", "Published by Example News"));
        assertThat(inbox.mailsTo("second@example.org").get(0).header("Message-ID"))
                .isEqualTo(released.unansweredMessageId());
    }

    @Test
    @Order(4)
    void theOpenWindowGivesItsDigestWithWhatSaturationSkippedAndWithoutWhatWasRead() {
        assertThat(new SeenApi(api).exact("weekly")).isEqualTo(22);

        assertThat(newMails(() -> drain("weekly_", install.now().plus(Duration.ofDays(7)))))
                .singleElement()
                .satisfies(digest -> {
                    assertThat(digest.subject()).contains("22 new articles", "Wetter, 天気");
                    assertThat(digest.text()).contains("Rain on day 20").doesNotContain("Rain on day 21");
                });
    }

    @Test
    @Order(5)
    void nothingIsToldAgainWhenAllThatWasQueuedComesAgain() {
        assertThat(newMails(() -> {
                    topics.produce(record -> record.topic().matches(".*_(news|immediate|webhooks|(webhook-)?retry.*)"));
                    awaitIdle();
                }))
                .isEmpty();

        assertThat(site.calls).hasSize(1);
        assertThat(percolator.metric("tipoff_articles_total", "outcome=\"edited\""))
                .isZero();
        assertThat(percolator.metric("tipoff_articles_total", "outcome=\"new\""))
                .as("tunnel-2, and the feed's new item")
                .isEqualTo(2);
    }

    @Test
    @Order(6)
    void eachKindOfLinkOpens() {
        assertThat(open("manage in a mail")).contains("harbour", "ada@example.org", "Example News");
        assertThat(open("manage")).contains("harbour");
        assertThat(open("subscribe")).contains("<form");
        assertThat(open("matches")).contains("Rain on day");
        assertThat(open("feed")).contains("Harbour wall repaired");
        assertThat(open("badge")).isEqualTo("{\"count\":1}");
        assertThat(Http.body(Http.to(install.publicUrl() + "/manage"))).contains("Ihre Meldungen");
        assertThat(Http.body(Http.to(install.publicUrl() + "/assets/site.css"))).contains("Georgia");

        submit("unsubscribe");
        submit("confirm");

        assertThat(api.alert("first").status()).isEqualTo("unsubscribed");
        assertThat(get("/alerts").path("items"))
                .filteredOn(alert -> alert.path("query").asText().equals("lighthouse"))
                .map(alert -> alert.path("status").asText())
                .containsExactly("active");
    }

    @Test
    @Order(7)
    void storedAlertsMatchNewArticlesAndWhatStoppedMailStillDoes() {
        List<ReceivedMail> mails = newMails(() -> {
            api.publishAll(List.of(
                    ArticleRequest.of("harbour-2", "Harbours get new lights", ""),
                    ArticleRequest.of("harbour-read", "Harbour story that was read", "")));
            awaitIdle();
        });

        assertThat(mails).map(UpgradeScenarios::summary).containsExactly("ada: [Example] Harbours get new lights");
        assertThat(api.deliveries("bounced")).map(Api.Delivery::reason).startsWith("suppressed");
        assertThat(site.calls).hasSize(3);
    }

    @Test
    @Order(8)
    void storedAlertsAndArticlesGainTodaysAnalysisByThemselvesAndKeepTheirGrammar() {
        await().atMost(Duration.ofMinutes(3))
                .untilAsserted(() -> assertThat(Http.body(
                                Http.to(install.publicUrl() + "/q/metrics").header("Accept", "text/plain")))
                        .contains(
                                "tipoff_analysis_outdated{of=\"alerts\",} 0",
                                "tipoff_analysis_outdated{of=\"articles\",} 0"));

        List<ReceivedMail> mails = newMails(() -> {
            api.call("POST", "/articles", Map.of("id", "shop", "title", "A shop", "summary", "See Quarries.com"));
            awaitIdle();
        });

        assertThat(mails).map(UpgradeScenarios::summary).containsExactly("dead: [Example] A shop");
        assertThat(api.call("POST", "/preview", Map.of("query", "fallen river")))
                .contains("River level falls");
        assertThat(get("/alerts").findValuesAsText("languageVersion")).containsOnly("1");
        assertThat(api.add(AlertRequest.immediate("left@example.org", "harbour").withSubscriberId("left")))
                .extracting(Api.SavedAlert::id, Api.SavedAlert::status)
                .containsExactly("left", "unsubscribed");
    }

    @ParameterizedTest
    @Order(9)
    @ValueSource(strings = {"tipoff.sweep.max-drain", "tipoff.mail.hots", "tipoff.unknown"})
    void aMisspeltSettingStillStopsAStart(String name) {
        Run.Result result = install.runner(Map.of(name, "1"), "sweep").finish();

        assertThat(result.exitCode()).isNotZero();
        assertThat(result.output()).contains(name);
    }

    /** A later release may add fields, and must keep those that there were. */
    private static void assertHolds(JsonNode now, JsonNode then) {
        if (then.isObject()) {
            then.properties().forEach(field -> assertHolds(now.path(field.getKey()), field.getValue()));
        } else if (then.isArray()) {
            assertThat(now).hasSameSizeAs(then);
            IntStream.range(0, then.size()).forEach(i -> assertHolds(now.get(i), then.get(i)));
        } else {
            assertThat(now.toString()).isEqualTo(then.toString());
        }
    }

    private List<ReceivedMail> newMails(ThrowableAssert.ThrowingCallable work) {
        int before = inbox.mails().size();
        assertThatCode(work).doesNotThrowAnyException();
        return inbox.mails().stream().skip(before).toList();
    }

    private void drain(String frequency, Instant at) {
        String window = install.kafka().topics().stream()
                .filter(topic -> topic.startsWith(frequency))
                .findFirst()
                .orElseThrow();
        Run.Result result = install.runner(
                        Map.of(
                                "tipoff.clock.offset",
                                Duration.between(Instant.now(), at).toString()),
                        "drain",
                        install.prefix() + window)
                .finish();
        assertThat(result.exitCode()).as(result.output()).isZero();
    }

    private void awaitIdle() {
        install.kafka().awaitIdle();
        install.kafka().awaitIdle(Subscription.OF_WEBHOOKS, Duration.ofMinutes(3));
        install.kafka().awaitIdle(SeenApi.SEEN);
    }

    private JsonNode get(String path) {
        return Json.read(Http.body(api.request(path)), JsonNode.class);
    }

    private String open(String link) {
        return Http.body(Http.to(install.publicUrl() + released.links().get(link)));
    }

    private void submit(String link) {
        assertThat(Http.send(Http.to(install.publicUrl() + released.links().get(link))
                                .POST(BodyPublishers.noBody()))
                        .statusCode())
                .isBetween(200, 303);
    }

    private static String summary(ReceivedMail mail) {
        return mail.recipient().replace("@example.org", ": ") + mail.subject();
    }
}
