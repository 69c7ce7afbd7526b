package dev.tipoff.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Stores;
import dev.tipoff.system.install.Subscription;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** A story for a crowd, whose matches share records, and what goes on beside it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FanOutScenarios extends ScenarioInstall {
    private static final String CLIENT_ID_PREFIX = "mp.messaging.connector.smallrye-kafka.client-id-prefix";

    private Service percolator;
    private Service notifier;

    @BeforeAll
    void start() {
        install.set("tipoff.immediate.in-flight", "12")
                .set("tipoff.mail.connections", "4")
                .set("tipoff.immediate.max-per-hour", "50")
                .set("tipoff.limits.cost-per-subscriber", "100");
        percolator = install.startPercolator();
        notifier = install.startNotifier();
        Service.awaitReady(percolator, notifier);
    }

    @Test
    @Order(1)
    void oneReadersMailGoesBeforeThatOfACrowdWhoseStoryCameFirst() {
        String word = Reader.newWord();
        List<Reader> crowd = Reader.crowd(500, word);
        Reader single = Reader.alone();
        api.addAll(Stream.concat(crowd.stream(), Stream.of(single))
                .map(Reader::immediate)
                .toList());
        CompletableFuture<Reply> relay = new CompletableFuture<>();
        inbox.onData(mail -> relay.join());
        ArticleRequest story = Reader.story(word);

        api.publish(story);
        kafka.awaitIdle(Subscription.NEWS);
        api.publish(single.story());
        kafka.awaitIdle(Subscription.NEWS);
        List<String> whileWaiting = Stream.of(crowd.get(30), crowd.get(499))
                .map(reader -> Json.read(
                                Http.body(api.request("/lookup?who=" + reader.id() + "&article=" + story.id())),
                                JsonNode.class)
                        .at("/answer/reason")
                        .asText())
                .toList();
        relay.complete(Reply.accept());
        kafka.awaitIdle();

        assertThat(whileWaiting).containsOnly("queued");
        assertThat(kafka.matches(Subscription.BULK.topic())).isEqualTo(250);
        assertThat(kafka.size(Subscription.BULK.topic())).isLessThanOrEqualTo(6);
        assertOneMailEach(crowd);
        assertThat(mailsTo(Stream.concat(crowd.stream(), Stream.of(single)).toList())
                        .subList(0, 50))
                .map(ReceivedMail::recipient)
                .contains(single.email());
    }

    @Test
    @Order(1)
    void aReaderWhoCannotBeMailedIsSetAsideAloneAndReplayedAlone() {
        String word = Reader.newWord();
        List<Reader> readers = Reader.crowd(30, word);
        Reader lost = readers.get(7);
        api.addAll(readers.stream().map(Reader::immediate).toList());
        try (CqlSession session = Stores.cassandra(install.setting("tipoff.cassandra.contact-points"))) {
            session.execute("DELETE FROM " + install.prefix() + "tipoff.subscribers WHERE id = ?", lost.id());
        }

        publish(Reader.story(word));

        assertThat(mailsTo(readers)).hasSize(29);
        assertThat(kafka.read("delivery-dead-letter")).map(ConsumerRecord::key).containsExactly(lost.id());
        api.add(lost.immediate());
        api.call("POST", "/dead-letters/delivery/replay", Map.of());
        kafka.awaitIdle();
        assertOneMailEach(readers);
    }

    @Test
    @Order(1)
    void anAlertPastTheLimitOfCostIsRefusedAndTheCostliestAreOnTheStatusPage() {
        Reader reader = Reader.alone();
        String costly = api.add(reader.immediate(phrases("one", 60))).id();

        assertThatThrownBy(() -> api.add(reader.immediate(phrases("two", 41))))
                .hasMessageContainingAll("tipoff.limits.cost-per-subscriber", "would cost 101");
        api.add(reader.immediate(phrases("two", 40)));
        assertThatThrownBy(() -> api.change(costly, "query", phrases("one", 61)))
                .hasMessageContaining("tipoff.limits.cost-per-subscriber");
        api.change(costly, "name", "Renamed");

        eventually()
                .untilAsserted(() -> assertThat(Jsoup.parse(Http.body(Http.to(install.publicUrl() + "/status")
                                        .header("Authorization", "Bearer " + api.key())))
                                .select("#costliest tbody td")
                                .eachText())
                        .containsExactly("60", "40"));
    }

    @Test
    @Order(1)
    void aHighBurstLimitIsExactForABusyReader() {
        Reader reader = Reader.alone();
        api.add(reader.immediate());

        publish(Reader.stories(55, reader.word()).toArray(ArticleRequest[]::new));

        assertThat(mailsTo(reader)).hasSize(50);
        assertThat(reasons(reader)).filteredOn("burst-limit"::equals).hasSize(5);
    }

    @Test
    @Order(2)
    void servicesBeginOnceNoNotifierOfAnOlderReleaseRuns() {
        Reader reader = Reader.alone();
        api.add(reader.immediate());
        percolator.stop();
        notifier.stop();
        Service older =
                install.startNotifier(Map.of(CLIENT_ID_PREFIX, "older-")).ready();
        kafka.awaitMembers(Subscription.IMMEDIATE, 1);
        Service.awaitReady(percolator.restart(), notifier.restart());

        api.publish(reader.story());
        eventually()
                .until(() -> Http.send(Http.to(notifier.url() + "/q/health/well"))
                        .body()
                        .contains("once no notifier of an older one runs"));
        kafka.awaitMembers(Subscription.IMMEDIATE, 1);
        assertThat(kafka.lag(Subscription.NEWS)).isEqualTo(1);
        older.stop();

        kafka.awaitIdle();
        assertThat(mailsTo(reader)).hasSize(1);
    }

    private static String phrases(String word, int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> "\"" + word + " w" + number + "\"")
                .collect(Collectors.joining(" OR "));
    }
}
