package dev.tipoff.system.operations;

import static dev.tipoff.system.operations.OperatorClient.about;
import static dev.tipoff.system.operations.OperatorClient.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.ServerAddresses;
import dev.tipoff.system.install.Service;
import java.net.http.HttpRequest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RebuildScenarios {
    private static final String ROUTE = "/alert-index/rebuild";
    private static final int ALERTS = 4500;

    private final Inbox inbox = Inbox.start();
    private final ServerAddresses servers = ServerAddresses.forTests();
    private final Install install = new Install("rebuild", servers, inbox.port())
            .clockAt(Instant.now().truncatedTo(ChronoUnit.HOURS))
            .set("tipoff.digest.saturation", "2")
            .set("tipoff.immediate.max-per-hour", "0");
    private final OperatorClient operator = new OperatorClient(install);
    private final Api api = install.api();
    private final Service percolator = install.startPercolator().ready();
    private final Service notifier = install.startNotifier().ready();
    private final Service other = install.set("tipoff.elasticsearch.alert-shards", "3")
            .startNotifier(Map.of("tipoff.consumers.enabled", "false"));

    /** The status and the query of each alert, by its id, as the answers of the API have promised them. */
    private final Map<String, String> promised = new HashMap<>();

    @BeforeAll
    void fill() {
        Service.awaitReady(notifier.restart(), other);
        List<AlertRequest> alerts = IntStream.range(0, ALERTS)
                .mapToObj(i -> AlertRequest.immediate("r" + i / 10 + "@example.org", "word" + i)
                        .withId("a" + i))
                .toList();
        api.addAll(alerts);
        alerts.forEach(alert -> promised.put(alert.id(), "active " + alert.query()));
        keep(api.add(AlertRequest.immediate("watcher@example.org", "beacon")));
        keep(api.add(AlertRequest.hourly("broad@example.org", "rain").withId("broad")));
    }

    @AfterAll
    void close() {
        install.close();
        inbox.close();
    }

    @Test
    @Order(1)
    void twoRequestsMakeOneRebuildThatMissesNoMatchAndLosesNoWrite() {
        api.publishAll(List.of(about("rain", "r1"), about("rain", "r2")));
        soon().until(() -> percolator.metric("tipoff_saturations_total") == 1);
        JsonNode mark = saturation();

        CompletableFuture<JsonNode> rival =
                CompletableFuture.supplyAsync(() -> operator.call(other.url(), "POST", ROUTE, Map.of()));
        JsonNode begun = operator.call("POST", ROUTE);
        assertThat(rival.join().path("startedAt")).isEqualTo(begun.path("startedAt"));
        assertThat(begun.path("shards").asInt()).isEqualTo(1);
        int rounds = 0;
        // Several rounds must meet a rebuild, however quickly one ends.
        while (rounds < 3) {
            operator.call("POST", ROUTE);
            while (isUnderWay()) {
                writeAndPublish(rounds++);
            }
        }

        JsonNode done = operator.call("GET", ROUTE);
        assertThat(done.path("state").asText()).as(done.toString()).isEqualTo("done");
        assertThat(done.path("shards").asInt()).isEqualTo(3);

        writeAndPublish(rounds++);
        assertThat(stored()).isEqualTo(promised);
        // A write that met its page's copying is put right by the check that follows each write.
        soon().untilAsserted(() -> assertThat(indexed()).isEqualTo(promised));
        assertThat(mark.isTextual()).isTrue();
        api.publishAll(List.of(about("rain", "r3"), about("rain", "r4")));
        soon().until(() -> saturation().equals(mark));
        install.kafka().awaitIdle();
        assertThat(inbox.mailsTo("watcher@example.org")).hasSize(rounds);
        assertThat(inbox.mailsTo("new@example.org")).hasSize(rounds);
        assertThat(elasticsearch("GET", "*")).hasSize(1);
    }

    @Test
    @Order(2)
    void aRebuildThatDiesWithWritesBlockedIsClearedUpAndCanBeRunAgain() {
        operator.call(other.url(), "POST", ROUTE, Map.of());
        other.kill();
        // As one of format version 1 would have left it in its last step.
        elasticsearch("PUT", "/_block/write");

        soon().until(() -> operator.call("GET", ROUTE).path("state").asText().equals("failed"));
        keep(api.add(AlertRequest.immediate("after@example.org", "thaw")));
        assertThat(elasticsearch("GET", "*")).hasSize(1);

        assertThat(operator.tipoff("rebuild")).contains("Rebuilt as", "Shards: 3.");
        assertThat(stored()).isEqualTo(promised);
    }

    private boolean isUnderWay() {
        return Set.of("copying", "switching")
                .contains(operator.call("GET", ROUTE).path("state").asText());
    }

    /** The ids that are touched are spread over the index, and none comes twice. */
    private void writeAndPublish(int round) {
        IntFunction<String> id = kind -> "a" + (3 * round + kind) * 997 % ALERTS;
        keep(api.add(AlertRequest.immediate("new@example.org", "fresh" + round)));
        keep(api.change(id.apply(0), "query", "edited" + round));
        keep(api.change(id.apply(1), "status", "unsubscribed"));
        api.delete(id.apply(2));
        promised.remove(id.apply(2));
        api.publish(about("beacon fresh" + round, "b" + round));
    }

    private void keep(Api.SavedAlert alert) {
        promised.put(alert.id(), alert.status() + " " + alert.query());
    }

    private Map<String, String> stored() {
        Map<String, String> all = new HashMap<>();
        for (String after = ""; after != null; ) {
            JsonNode page = operator.call("GET", "/alerts?limit=1000&after=" + after);
            page.path("items")
                    .forEach(alert -> all.put(
                            alert.path("id").asText(),
                            alert.path("status").asText() + " "
                                    + alert.path("query").asText()));
            after = page.path("next").textValue();
        }
        return all;
    }

    private Map<String, String> indexed() {
        return elasticsearch("GET", "/_search?size=10000&_source_includes=alert")
                .at("/hits/hits")
                .valueStream()
                .collect(Collectors.toMap(
                        hit -> hit.path("_id").asText(),
                        hit -> hit.at("/_source/alert/status").asText() + " "
                                + hit.at("/_source/alert/text").asText()));
    }

    private JsonNode saturation() {
        return elasticsearch("GET", "/_doc/broad").at("/_source/skipUntil");
    }

    private JsonNode elasticsearch(String method, String afterAlias) {
        String url = "http://" + servers.elasticsearch() + "/" + install.prefix() + "tipoff-alerts" + afterAlias;
        return Json.read(Http.body(Http.to(url).method(method, HttpRequest.BodyPublishers.noBody())), JsonNode.class);
    }
}
