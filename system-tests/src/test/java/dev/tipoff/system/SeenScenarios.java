package dev.tipoff.system;

import static java.net.http.HttpRequest.BodyPublishers.noBody;
import static java.net.http.HttpRequest.BodyPublishers.ofString;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.client.SeenApi;
import dev.tipoff.system.client.SeenApi.Read;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Stores;
import dev.tipoff.system.install.Subscription;
import dev.tipoff.system.install.TcpProxy;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The seen set, the badge and the subscriber's own routes, on two notifiers and a clock that is days behind. */
class SeenScenarios extends ScenarioInstall {

    private static final Duration RETENTION = Duration.ofDays(10);
    private static final int MOST_ARTICLES = 1200;
    private static final int BURST_LIMIT = 4;
    private static final String SITE = "https://news.example.org";

    private final UtcWindow hour = UtcWindow.hourAt(morning);
    private TcpProxy elasticsearch;
    private SeenApi site;

    @BeforeAll
    void start() {
        elasticsearch = new TcpProxy(install.setting("quarkus.elasticsearch.hosts"));
        site = new SeenApi(api);
        install.clockAt(morning)
                .set("tipoff.seen.retention", RETENTION.toString())
                .set("tipoff.seen.max-articles", String.valueOf(MOST_ARTICLES))
                .set("tipoff.immediate.max-per-hour", String.valueOf(BURST_LIMIT))
                .set("tipoff.digest.saturation", "6")
                .set("tipoff.badge.allowed-origins", SITE + "/");
        Service.awaitReady(
                install.startPercolator(),
                install.startNotifier(Map.of("quarkus.elasticsearch.hosts", elasticsearch.address())),
                install.startNotifier());
        kafka.awaitMembers(SeenApi.SEEN, 2);
    }

    @AfterAll
    void closeProxy() {
        elasticsearch.close();
    }

    @Test
    void eventsGiveTheirUnionInEitherOrderAndAfterAReplay() {
        String one = "{\"subscriberId\": %d, \"articleIds\": [12, 223, 4490]}";
        String other = "{\"subscriberId\": \"%d\", \"articleIds\": [175, \"223\", 5000]}";
        for (int round = 0; round < 2; round++) {
            kafka.produce("seen", "1", one.replace("%d", "1"));
            kafka.produce("seen", "1", other.replace("%d", "1"));
            Http.body(api.request("/seen").POST(ofString(other.replace("%d", "2"))));
            Http.body(api.request("/seen").POST(ofString(one.replace("%d", "2"))));
            settle();

            assertThat(site.seen("1")).containsExactly("12", "175", "223", "4490", "5000");
            assertThat(site.seen("2")).isEqualTo(site.seen("1"));
        }
    }

    @Test
    void anEventLeavesWhenItExpiresThoughNoLaterOneComes() {
        String id = Reader.alone().id();
        Instant horizon = install.now().minus(RETENTION);
        site.report(List.of(
                new Read(id, List.of("expired"), horizon.minusSeconds(1)),
                new Read(id, List.of("expiring"), horizon.plusSeconds(5)),
                new Read(id, List.of("history"), horizon.plus(Duration.ofDays(1)))));

        eventually().until(() -> site.seen(id).equals(List.of("history", "expiring")));
        eventually().until(() -> site.seen(id).equals(List.of("history")));
    }

    @Test
    void aBadEventIsSetAsideAndTheNextIsProcessed() {
        String id = Reader.alone().id();
        kafka.produce("seen", id, "not JSON");
        kafka.produce("seen", id, "{\"articleIds\": [1]}");
        kafka.produce("seen", id, "{\"subscriberId\": \"" + id + "\", \"articleIds\": [{}]}");
        kafka.produce("seen", id, Json.write(new Read(id, List.of("good"), null)));
        settle();

        assertThat(site.seen(id)).containsExactly("good");
        assertThat(kafka.read("seen-dead-letter"))
                .map(record -> new String(
                        record.headers().lastHeader("dead-letter-reason").value(), UTF_8))
                .hasSize(3)
                .anyMatch(reason -> reason.startsWith("Not valid JSON"))
                .contains("subscriberId is missing.", "Each item of articleIds must be text, not an object.");
        assertThat(Http.body(api.request("/dead-letters/seen"))).contains("subscriberId is missing.");
        assertThatThrownBy(() -> Http.body(api.request("/seen").POST(ofString("{\"subscriberId\": 1}"))))
                .hasMessageContaining("gave 400")
                .hasMessageContaining("articleIds is missing");
    }

    @Test
    void twoInstancesThatMeetOnOneSubscriberLoseNothing() {
        List<Read> reads = Reader.crowd(40, "unused").stream()
                .flatMap(reader -> IntStream.range(0, 20).mapToObj(n -> new Read(reader.id(), List.of("a" + n), null)))
                .toList();
        kafka.produceAll("seen", reads, read -> read.articleIds().get(0));
        settle();

        assertThat(reads.stream().map(Read::subscriberId).distinct())
                .allSatisfy(id -> assertThat(site.seen(id)).hasSize(20));
    }

    @Test
    void aVeryActiveReaderKeepsTheNewestReadsAndForgettingOneDoesNotRaiseTheBadge() {
        Reader reader = mailed(1);
        Instant start = install.now();
        site.read(reader.id(), site.seen(reader.id()).get(0));
        settle();
        List<String> later =
                IntStream.range(0, MOST_ARTICLES).mapToObj(String::valueOf).toList();
        site.report(List.of(new Read(reader.id(), later, null), new Read(reader.id(), List.of("old"), start)));
        settle();

        assertThat(site.seen(reader.id()))
                .hasSize(MOST_ARTICLES + 1)
                .containsAll(later)
                .doesNotContain("old");
        assertThat(site.count(reader.id())).isZero();
    }

    @Test
    void aBadgeWithNothingWaitingMakesNoSearchAndCountsAnswerWhileElasticsearchIsDown() {
        Reader told = mailed(2);
        Reader quiet = Reader.alone();
        Reader waiting = Reader.alone();
        api.addAll(List.of(quiet.hourly(), waiting.hourly()));
        publish(waiting.story());
        settle();

        // The notifier's timers go on checking and counting the indices, but name no reader and look for no match.
        Reader stranger = Reader.alone();
        String articles = install.prefix() + "tipoff-articles";
        assertThat(elasticsearch.capture(() -> {
                    assertThat(figures(quiet)).isEqualTo(new BadgeModel.Figures(0, false, 0));
                    assertThat(figures(stranger)).isEqualTo(new BadgeModel.Figures(0, false, 0));
                    assertThat(figures(told)).isEqualTo(new BadgeModel.Figures(2, true, 2));
                }))
                .doesNotContain(
                        quiet.id(),
                        stranger.id(),
                        told.id(),
                        quiet.word(),
                        told.word(),
                        "alertedAt",
                        articles + "/_mget");
        assertThat(elasticsearch.capture(
                        () -> soon(() -> assertThat(site.exact(waiting.id())).isOne())))
                .contains(waiting.word(), articles + "/_search", "alertedAt");

        elasticsearch.disconnect();
        try {
            assertThat(figures(quiet)).isEqualTo(new BadgeModel.Figures(0, false, 0));
            assertThat(figures(told)).isEqualTo(new BadgeModel.Figures(2, true, 2));
            assertThat(site.count(waiting.id())).isZero();
            assertThat(site.present(waiting.id())).isFalse();
            assertThatThrownBy(() -> site.exact(waiting.id())).hasMessageContaining("gave 503");
        } finally {
            elasticsearch.reconnect();
        }
    }

    @Test
    void allModesAgreeWithAModelThroughSendsReadsEditsRetractionsAndReplays() {
        List<String> words = List.of(Reader.newWord(), Reader.newWord());
        List<BadgeModel> models = new ArrayList<>();
        for (String word : words) {
            Reader atOnce = Reader.following(word);
            Reader hourly = Reader.following(word);
            api.addAll(List.of(atOnce.immediate(), hourly.hourly()));
            models.addAll(List.of(new BadgeModel(atOnce, BURST_LIMIT), new BadgeModel(hourly, 0)));
        }
        Random random = new Random(5);
        Map<String, ArticleRequest> latest = new HashMap<>();
        for (int step = 0; step < 48; step++) {
            String id = "modelled" + random.nextInt(9);
            BadgeModel one = models.get(random.nextInt(models.size()));
            int move = latest.containsKey(id) ? random.nextInt(12) : 0;
            if (move < 4) {
                String about = List.of(words.get(0), words.get(1), String.join(" ", words))
                        .get(random.nextInt(3));
                ArticleRequest article = ArticleRequest.of(id, "Version " + step, "News of " + about);
                latest.put(id, article);
                api.publish(article);
                models.forEach(model -> model.publish(article));
            } else if (move < 7) {
                api.retract(id);
                models.forEach(model -> model.retract(id));
            } else if (move < 10) {
                site.read(one.reader.id(), id);
                one.read(id);
            } else if (move < 11) {
                api.publish(requireNonNull(latest.get(id)));
            } else {
                site.markAllRead(one.reader.id());
                one.markAllRead();
            }
            settle();
            assertAgree(models, "step " + step + ", move " + move + " on " + id);
        }

        List<ConsumerRecord<String, String>> records = new ArrayList<>(kafka.read("seen"));
        records.removeIf(record -> !record.value().contains("modelled"));
        Collections.shuffle(records, random);
        records.forEach(record -> kafka.produce("seen", null, record.value()));
        settle();
        assertAgree(models, "after a shuffled replay");
    }

    @Test
    void aRetractionHoldsForANotificationThatComesAfterItUntilTheArticleIsBack() {
        Reader reader = Reader.alone();
        ArticleRequest article = reader.story();
        publish(article);
        api.retract(article.id());
        settle();
        kafka.produce(
                "seen",
                null,
                Json.write(
                        Map.of("kind", "notified", "subscriberId", reader.id(), "articleIds", List.of(article.id()))));
        settle();
        assertThat(site.seen(reader.id())).containsExactly(article.id());
        assertThat(site.count(reader.id())).isZero();

        publish(article.withText("Corrected", "It is back."));
        settle();
        assertThat(site.count(reader.id())).isOne();
    }

    @Test
    void aTokenShowsItsOwnReadersBadgeAndOnlyAllowedOriginsMayReadIt() {
        Reader ada = mailed(2);
        Reader bob = mailed(1);
        String adas = site.badgeUrl(ada.id());
        String bobs = site.badgeUrl(bob.id());

        HttpResponse<String> allowed =
                Http.send(Http.to(adas + "?subscriberId=" + bob.id()).header("Origin", SITE));
        assertThat(allowed.body()).isEqualTo("{\"count\":2}");
        assertThat(allowed.headers().allValues("Access-Control-Allow-Origin")).containsExactly(SITE);
        assertThat(Http.send(Http.to(adas).header("Origin", "https://other.example.org"))
                        .headers()
                        .map())
                .doesNotContainKey("Access-Control-Allow-Origin");
        assertThat(Http.send(Http.to(adas).header("Origin", SITE).method("OPTIONS", noBody()))
                        .headers()
                        .map())
                .containsEntry("Access-Control-Allow-Methods", List.of("GET, DELETE"));

        String mixed = bobs.substring(0, bobs.lastIndexOf('.')) + adas.substring(adas.lastIndexOf('.'));
        String token = adas.substring(adas.lastIndexOf('/') + 1);
        assertThat(Http.send(Http.to(mixed)).statusCode()).isEqualTo(404);
        assertThat(Http.send(Http.to(adas.replace("/badge/", "/unsubscribe/"))).statusCode())
                .isEqualTo(404);
        assertThatThrownBy(() -> new SeenApi(new Api(api.url(), token)).count(bob.id()))
                .hasMessageContaining("gave 401");

        Http.body(Http.to(adas).DELETE());
        assertThat(Http.body(Http.to(adas + "?mode=presence"))).isEqualTo("{\"present\":false}");
        assertThat(Http.body(Http.to(bobs))).isEqualTo("{\"count\":1}");
    }

    @Test
    void anExportHasAllOfASubscriberAndMailFollowsANewAddress() {
        Reader reader = Reader.alone();
        api.call(
                "POST",
                "/alerts",
                Map.of(
                        "subscriberId",
                        reader.id(),
                        "email",
                        reader.email(),
                        "query",
                        reader.word(),
                        "consent",
                        Map.of("source", "sign-up form")));
        site.changeAddress(reader.id(), "new." + reader.email());
        ArticleRequest article = reader.story();
        publish(article);
        site.read(reader.id(), "17");
        settle();

        JsonNode export = site.export(reader.id());
        assertThat(inbox.mailsTo("new." + reader.email())).hasSize(1);
        assertThat(mailsTo(reader)).isEmpty();
        assertThat(export.path("email").asText()).isEqualTo("new." + reader.email());
        assertThat(export.at("/alerts/0/consent/source").asText()).isEqualTo("sign-up form");
        assertThat(export.path("seen").findValuesAsText("articleId")).containsExactly("17", article.id());
        assertThat(export.path("deliveries").findValuesAsText("reason")).containsExactly("sent");
        assertThatThrownBy(() -> site.changeAddress("nobody", reader.email())).hasMessageContaining("gave 404");
    }

    @Test
    void deliveryLeavesOutWhatWasReadOrErasedAndSaysWhyOfEachArticle() {
        Reader atOnce = Reader.alone();
        Reader hourly = Reader.following(atOnce.word());
        Reader erased = Reader.following(atOnce.word());
        Reader returning = Reader.following(atOnce.word());
        api.addAll(List.of(atOnce.immediate(), hourly.hourly(), erased.hourly(), returning.hourly()));
        ArticleRequest read = atOnce.story();
        site.read(atOnce.id(), read.id());
        site.read(hourly.id(), read.id());
        settle();
        publish(read);
        assertThat(mailsTo(atOnce)).isEmpty();
        assertThat(reasonsFor(atOnce, read)).containsExactly("already-seen");

        ArticleRequest oldest = hourly.story().published(morning.minusSeconds(60));
        publish(oldest);
        publish(Reader.stories(20, hourly.word()).toArray(ArticleRequest[]::new));
        soon(() ->
                assertThat(site.exact(hourly.id())).as("with a saturated alert").isEqualTo(21));
        assertThat(reasonsFor(hourly, oldest)).containsExactly("awaiting-digest");
        site.erase(erased.id());
        site.erase(returning.id());
        api.add(returning.hourly());
        publish(returning.story().withText("After the return", returning.word()));
        soon(() -> assertThat(site.exact(returning.id())).isOne());

        drainOnceEnded(hour);
        settle();
        assertThat(onlyMailTo(hourly).text()).doesNotContain(read.title());
        assertThat(reasonsFor(hourly, read)).containsExactly("already-seen");
        assertThat(reasonsFor(hourly, oldest)).containsOnly("only-counted");
        assertThat(site.count(hourly.id())).isEqualTo(20);
        assertThat(onlyMailTo(returning).text()).contains("After the return").doesNotContain("Report");
        assertThat(mailsTo(erased)).isEmpty();
        assertThat(everythingStored()).doesNotContain('"' + erased.id() + '"');
    }

    @Test
    void anErasureLeavesNothingEvenIfItFailedOnceOrAMailWasInFlight() throws IOException {
        Reader reader = Reader.alone();
        String query = "secret" + reader.word() + " OR " + reader.word();
        api.add(reader.immediate(query));
        ArticleRequest old = reader.story();
        publish(old);
        site.read(reader.id(), "private-read");
        settle();
        assertThat(everythingStored()).contains(reader.email(), query, "private-read", '"' + reader.id() + '"');

        inbox.onData(mail -> {
            elasticsearch.disconnect();
            int first = Http.send(site.request(reader.id(), "").DELETE()).statusCode();
            elasticsearch.reconnect();
            site.erase(reader.id());
            return first == 503 ? Reply.accept() : Reply.refuse(550, "5.7.1 The first try gave " + first);
        });
        publish(reader.story());
        resetRelay();
        assertThat(mailsTo(reader)).hasSize(2);
        replay("seen", reader);
        replay("immediate", reader);

        assertThat(everythingStored()).doesNotContain(reader.email(), query, "private-read", '"' + reader.id() + '"');
        assertThatThrownBy(() -> site.export(reader.id())).hasMessageContaining("gave 404");
        assertThat(figures(reader)).isEqualTo(new BadgeModel.Figures(0, false, 0));

        api.add(reader.immediate(query));
        replay("immediate", reader);
        ArticleRequest fresh = reader.story();
        publish(old, fresh);
        settle();
        assertThat(mailsTo(reader)).hasSize(3);
        assertThat(site.seen(reader.id())).containsExactly(fresh.id());
    }

    private Reader mailed(int articles) {
        Reader reader = Reader.alone();
        api.add(reader.immediate());
        publish(Reader.stories(articles, reader.word()).toArray(ArticleRequest[]::new));
        settle();
        return reader;
    }

    private void settle() {
        kafka.awaitIdle(List.of(Subscription.NEWS, Subscription.IMMEDIATE, SeenApi.SEEN), Duration.ofMinutes(2));
    }

    /** For what a search shows, which lags by the index's refresh. */
    private static void soon(ThrowingRunnable assertion) {
        eventually().atMost(Duration.ofSeconds(20)).untilAsserted(assertion);
    }

    private void replay(String topic, Reader reader) {
        kafka.read(topic).stream()
                .filter(record -> reader.id().equals(record.key()))
                .forEach(record -> kafka.produce(topic, record.key(), record.value()));
        settle();
    }

    private BadgeModel.Figures figures(Reader reader) {
        return new BadgeModel.Figures(site.count(reader.id()), site.present(reader.id()), site.exact(reader.id()));
    }

    private void assertAgree(List<BadgeModel> models, String when) {
        Http.body(Http.to(indices() + "/_refresh").POST(noBody()));
        for (BadgeModel model : models) {
            assertThat(figures(model.reader)).as("%s, %s", model.reader, when).isEqualTo(model.figures());
        }
    }

    private List<String> reasonsFor(Reader reader, ArticleRequest article) {
        String page = Http.body(site.request(reader.id(), "/deliveries?articleId=" + article.id()));
        return Json.read(page, JsonNode.class).findValuesAsText("reason");
    }

    private String indices() {
        return "http://" + install.setting("quarkus.elasticsearch.hosts") + "/" + install.prefix() + "*";
    }

    /** Every document of every index, and every row of every table, as JSON. */
    private String everythingStored() {
        StringBuilder all = new StringBuilder(Http.body(Http.to(indices() + "/_search?size=10000")));
        String keyspace = install.prefix() + "tipoff";
        try (CqlSession session = Stores.cassandra(install.setting("tipoff.cassandra.contact-points"))) {
            for (Row table :
                    session.execute("SELECT table_name FROM system_schema.tables WHERE keyspace_name = ?", keyspace)) {
                session.execute("SELECT JSON * FROM " + keyspace + "." + table.getString(0))
                        .forEach(row -> all.append(row.getString(0)));
            }
        }
        return all.toString();
    }
}
