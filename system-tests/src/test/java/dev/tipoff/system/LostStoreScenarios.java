package dev.tipoff.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.ServerAddresses;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Stores;
import dev.tipoff.system.install.Subscription;
import dev.tipoff.system.install.TcpProxy;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Stores that are deleted, blocked or moved. The notifier reaches Elasticsearch and Cassandra through proxies. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LostStoreScenarios extends ScenarioInstall {

    private final ServerAddresses servers = ServerAddresses.forTests();
    private final TcpProxy search = new TcpProxy(servers.elasticsearch());
    private final TcpProxy oldAddress = new TcpProxy(servers.cassandra());
    private final TcpProxy newAddress = new TcpProxy(servers.cassandra());
    private Service notifier;
    private Service percolator;

    @BeforeAll
    void start() {
        newAddress.disconnect();
        percolator = install.clockAt(morning).startPercolator();
        notifier = install.startNotifier(Map.of(
                "quarkus.elasticsearch.hosts",
                search.address(),
                "tipoff.cassandra.contact-points",
                oldAddress.address() + "," + newAddress.address()));
        Service.awaitReady(percolator, notifier);
    }

    @AfterAll
    void closeProxies() {
        List.of(search, oldAddress, newAddress).forEach(TcpProxy::close);
    }

    @Test
    @Order(1)
    void matchingWaitsForADeletedAlertIndexWhichIsBuiltAgainWithItsUnsubscriptions() {
        List<Reader> readers = Reader.crowd(15, Reader.newWord());
        Reader gone = Reader.following(readers.get(0).word());
        api.addAll(readers.stream().map(Reader::immediate).toList());
        String stopped = api.change(api.add(gone.immediate()).id(), "status", "unsubscribed")
                .id();

        notifier.stop();
        delete("tipoff-alerts");
        kafka.produceAll("news", List.of(gone.story()), ArticleRequest::id);
        eventually().until(() -> new Run(percolator.process()).output().contains("Work waits"));
        notifier.restart().ready();
        kafka.awaitIdle();

        assertOneMailEach(readers);
        assertThat(mailsTo(gone)).isEmpty();
        assertThat(api.alert(stopped).status()).isEqualTo("unsubscribed");
        assertPasses("alert-index");
    }

    @Test
    @Order(2)
    void anAlertIndexFromABackupIsReplaced() {
        Reader reader = Reader.alone();
        api.add(reader.immediate());
        String restored = install.prefix() + "tipoff-alerts-restored";

        elasticsearch(
                "PUT", "tipoff-alerts-restored", "{\"aliases\": {\"" + install.prefix() + "tipoff-alerts\": {}}}");

        eventually().until(() -> !elasticsearch("GET", "tipoff-alerts*", "").contains(restored));
        publish(reader.story());
        onlyMailTo(reader);
    }

    @Test
    @Order(3)
    void unsubscribingNeedsNoElasticsearchAndTheIndexFollowsByItself() {
        Reader leaving = Reader.alone();
        Reader coming = Reader.following(leaving.word());
        String id = api.add(leaving.immediate()).id();
        publish(leaving.story());
        String link = onlyMailTo(leaving).header("List-Unsubscribe").replaceAll("[<>]", "");

        search.disconnect();
        try {
            assertThat(Http.send(Http.to(link).POST(BodyPublishers.noBody())).statusCode())
                    .isEqualTo(200);
            assertThat(api.alert(id).status()).isEqualTo("unsubscribed");
            assertThatThrownBy(() -> api.add(coming.immediate().withId("unanswered")))
                    .hasMessageContaining("gave 503");
        } finally {
            search.reconnect();
        }
        publish(leaving.story());
        assertThat(mailsTo(leaving)).hasSize(1);

        eventually()
                .until(() -> elasticsearch("GET", "tipoff-alerts/_search?q=id:unanswered", "")
                        .contains(coming.id()));
        assertThat(elasticsearch("GET", "tipoff-alerts/_doc/" + id, "")).contains("unsubscribed");
        int before = mailsTo(coming).size();
        publish(coming.story());
        assertThat(mailsTo(coming)).hasSize(before + 1);
    }

    @Test
    @Order(4)
    void aReadOnlyIndexIsReportedEverywhereAndItsWorkWaits() {
        Reader reader = Reader.alone();
        api.add(reader.immediate());

        elasticsearch("PUT", "tipoff-articles/_block/write", "");
        api.publish(reader.story());
        assertReported("indices", "Articles cannot be stored");
        elasticsearch("PUT", "tipoff-articles/_settings", "{\"index.blocks.write\": null}");

        kafka.awaitIdle();
        onlyMailTo(reader);
        assertPasses("indices");
    }

    @Test
    @Order(5)
    void theSessionGoesBackToItsContactPointsWhenEveryNodeHasMoved() {
        Reader reader = Reader.alone();
        api.add(reader.immediate());

        oldAddress.disconnect();
        newAddress.reconnect();
        publish(reader.story());

        onlyMailTo(reader);
    }

    @Test
    @Order(6)
    void aDeletedArticleIndexIsNotMadeAnewAndItsMatchesWaitOrBecomeDeadLetters() {
        Reader reader = Reader.alone();
        ArticleRequest lost = reader.story();
        UtcWindow hour = UtcWindow.hourAt(install.now());
        api.add(reader.hourly());
        publish(lost);

        delete("tipoff-articles");
        percolator.restart().ready();
        ArticleRequest later = reader.story();
        api.publish(later);
        assertReported("stores", "accept-loss articles");
        assertThat(reasons(reader)).isEmpty();

        done(install.tipoff("accept-loss", "articles"));
        kafka.awaitIdle();
        drainOnceEnded(hour);
        assertThat(onlyMailTo(reader).text()).contains(later.title()).doesNotContain(lost.title());
        assertThat(reasons(reader)).doesNotContain("no-longer-matches");
        assertThat(deadLetterOf(reader).path("cause").asText())
                .contains("The article " + lost.id() + " is not in the index");

        assertPasses("stores");
    }

    @Test
    @Order(7)
    void anEmptyKeyspaceHoldsAllMailAndAfterItsLossIsAcceptedNoMatchGoesUnrecorded() {
        Reader reader = Reader.alone();
        Reader gone = Reader.following(reader.word());
        api.add(reader.immediate());
        String stopped = api.change(api.add(gone.immediate()).id(), "status", "unsubscribed")
                .id();

        notifier.stop();
        Stores.dropKeyspace(servers.cassandra(), install.prefix());
        notifier.restart().ready();
        api.publish(reader.story());
        kafka.awaitIdle(Subscription.NEWS);
        assertReported("stores", "accept-loss cassandra");
        assertThat(kafka.lag(Subscription.IMMEDIATE)).isOne();
        assertThatThrownBy(() -> api.alert(stopped)).hasMessageContaining("gave 503");

        Http.body(api.request("/stores/cassandra/accept-loss").POST(BodyPublishers.noBody()));
        kafka.awaitIdle();
        JsonNode letter = deadLetterOf(reader);
        assertThat(letter.path("cause").asText()).contains("no address for this subscriber");
        api.addAll(List.of(reader.immediate(), gone.immediate()));
        api.call("POST", "/dead-letters/delivery/" + letter.path("id").asText() + "/replay", Map.of());
        kafka.awaitIdle();

        onlyMailTo(reader);
        assertThat(api.alert(stopped).status()).isEqualTo("unsubscribed");
        assertPasses("stores");
    }

    @Test
    @Order(8)
    void aLostFeedIndexAndLostTopicsAreReportedUntilThatIsAccepted() {
        delete("tipoff-feeds");
        kafka.produce("tipoff-install", "store.mark", null);

        assertReported("stores", "accept-loss feeds");
        assertReported("stores", "accept-loss kafka");
        List.of("feeds", "kafka")
                .forEach(store -> Http.body(
                        api.request("/stores/" + store + "/accept-loss").POST(BodyPublishers.noBody())));
        assertPasses("stores");
        assertThat(Http.send(api.request("/stores/alerts/accept-loss").POST(BodyPublishers.noBody()))
                        .statusCode())
                .isEqualTo(404);
    }

    @Test
    @Order(9)
    void anIndexThatWasLostBeforeItsMigrationIsNotReplacedByAnEmptyOneUnasked() {
        try (CqlSession session = Stores.cassandra(servers.cassandra())) {
            notifier.stop();
            session.execute("DELETE FROM " + install.prefix() + "tipoff.alert_indices WHERE scope = 'all'");
        }
        delete("tipoff-alerts");
        notifier.restart().ready();

        assertReported("alert-index", "never moved to Cassandra");
        assertThat(done(install.tipoff("rebuild")).output()).contains("Rebuilt as");
        assertPasses("alert-index");
    }

    @Test
    @Order(10)
    void noKeyspaceIsMadeThatTheNodesCouldNeverAnswerForAndOneThatWasSaysHowToMendIt() {
        String prefix = install.prefix() + "rf_";
        Map<String, String> byDefault = Map.of("tipoff.prefix", prefix, "tipoff.replication-factor", "3");
        try (CqlSession session = Stores.cassandra(servers.cassandra())) {
            Service waiting = install.startNotifier(byDefault);
            Run log = new Run(waiting.process());
            eventually().until(() -> log.output().contains("has 1 node, too few for a quorum"));
            assertThat(session.execute(
                            "SELECT * FROM system_schema.keyspaces WHERE keyspace_name = ?", prefix + "tipoff"))
                    .isEmpty();

            session.execute("CREATE KEYSPACE " + prefix
                    + "tipoff WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3}");
            eventually().until(() -> log.output().contains("ALTER KEYSPACE \"" + prefix + "tipoff\""));
            waiting.kill();
        } finally {
            Stores.dropKeyspace(servers.cassandra(), prefix);
        }
    }

    private void assertReported(String check, String words) {
        eventually().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            assertThat(health(check).path("data").path("problems").asText()).contains(words);
            assertThat(notifier.metric("tipoff_problems", "check=\"" + check + '"'))
                    .isPositive();
        });
        assertThat(Http.send(Http.to(notifier.url() + "/q/health/well")).statusCode())
                .isEqualTo(503);
        assertThat(Http.body(Http.to(notifier.url() + "/status").header("Authorization", "Bearer " + api.key())))
                .contains(words, check + ": failing")
                .doesNotContain("nothing needs attention");
    }

    private void assertPasses(String check) {
        eventually()
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(health(check).path("status").asText())
                        .as(health(check).toString())
                        .isEqualTo("UP"));
    }

    private JsonNode health(String check) {
        return Json.read(Http.send(Http.to(notifier.url() + "/q/health/well")).body(), JsonNode.class)
                .path("checks")
                .valueStream()
                .filter(each -> each.path("name").asText().equals(check))
                .findFirst()
                .orElseThrow();
    }

    private JsonNode deadLetterOf(Reader reader) {
        return Json.read(Http.body(api.request("/dead-letters/delivery")), JsonNode.class)
                .path("items")
                .valueStream()
                .filter(letter -> letter.path("subscriberId").asText().equals(reader.id()))
                .findFirst()
                .orElseThrow();
    }

    private void delete(String index) {
        Stores.deleteIndices(servers.elasticsearch(), install.prefix() + index);
    }

    private String elasticsearch(String method, String afterPrefix, String body) {
        return Http.body(Http.to("http://" + servers.elasticsearch() + "/" + install.prefix() + afterPrefix)
                .header("Content-Type", "application/json")
                .method(method, BodyPublishers.ofString(body)));
    }
}
