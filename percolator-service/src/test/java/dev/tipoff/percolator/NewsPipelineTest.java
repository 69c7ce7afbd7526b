package dev.tipoff.percolator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.AlertSource;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.messaging.records.DeliveryRecord;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.messaging.records.MatchBatch;
import dev.tipoff.messaging.topics.DeliveryQueue;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.TopicSettings;
import dev.tipoff.messaging.topics.Topics;
import dev.tipoff.percolator.ingest.VersionDecision.Alerting;
import dev.tipoff.percolator.route.RoutedArticles;
import dev.tipoff.search.alerts.AlertIndexWriter;
import dev.tipoff.search.alerts.AlertRebuild;
import dev.tipoff.search.alerts.RebuildStatus;
import dev.tipoff.servers.local.ServerKind;
import dev.tipoff.servers.testing.TestSettings;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.Test;

/** From a plain producer's records on {@code news} to the matches in Kafka. */
@QuarkusTest
@QuarkusTestResource(NewsPipelineTest.Servers.class)
class NewsPipelineTest {

    public static class Servers implements QuarkusTestResourceLifecycleManager {
        @Override
        public Map<String, String> start() {
            return TestSettings.on(ServerKind.KAFKA, ServerKind.ELASTICSEARCH);
        }

        @Override
        public void stop() {}
    }

    @Inject
    AlertIndexWriter alerts;

    @Inject
    AlertRebuild rebuild;

    @Inject
    Topics topics;

    @Inject
    KafkaCluster broker;

    @Inject
    MeterRegistry metrics;

    @Inject
    RoutedArticles routed;

    @Inject
    TopicSettings topicSettings;

    @Inject
    Clock clock;

    @ConfigProperty(name = "kafka.bootstrap.servers")
    String kafka;

    @Test
    void everyQueryCaseHoldsThroughRealPercolation() throws IOException {
        List<JsonNode> cases =
                Files.readAllLines(Path.of("../src-shared/search/src/test/resources/query-cases.jsonl")).stream()
                        .map(JsonInput::parse)
                        .filter(line -> line.has("article"))
                        .toList();
        save(IntStream.range(0, cases.size())
                .mapToObj(i -> alert(
                        "case-" + i, "case-" + i, cases.get(i).path("query").asText(), Schedule.immediate()))
                .toList());
        publish(IntStream.range(0, cases.size())
                .mapToObj(i -> ((ObjectNode) cases.get(i).path("article"))
                        .put("id", "case-" + i)
                        .toString())
                .toArray(String[]::new));

        assertThat(matches(topics.immediate()).stream()
                        .filter(match -> match.subscriberId().equals(match.articleId()))
                        .map(Match::articleId))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, cases.size())
                        .filter(i -> cases.get(i).path("matches").asBoolean())
                        .mapToObj(i -> "case-" + i)
                        .toList());
    }

    @Test
    void aSubscriberGetsOneMatchForEachTopicWithAllOfItsAlerts() {
        // Its window ends in three or four days, so it cannot end during the test.
        Schedule weekly = Schedule.of(
                Frequency.WEEKLY,
                null,
                null,
                Set.of(clock.instant().atZone(ZoneOffset.UTC).getDayOfWeek().plus(4)));
        save(List.of(
                alert("o1", "otto", "otter", Schedule.immediate()),
                alert("o2", "otto", "otter river", Schedule.immediate()),
                alert("o3", "otto", "otter", weekly)));
        publish("{\"id\":\"otter\",\"title\":\"News\",\"bodyHtml\":\"<p>An ot<b>ter</b></p><p>river</p>\"}");

        assertThat(matchesOf("otter", topics.immediate())).map(Match::alertIds).containsExactly(List.of("o1", "o2"));
        assertThat(matchesOf("otter", topics.of(weekly.windowAt(clock.instant()))))
                .map(Match::alertIds)
                .containsExactly(List.of("o3"));
    }

    @Test
    void aSubscriberWhoseAlertsSpanTwoPagesStillGetsOneMatch() {
        save(IntStream.range(0, 10_002)
                .mapToObj(i -> alert("p" + i, "page-" + i / 3, "pelican", Schedule.immediate()))
                .toList());
        publish("{\"id\":\"pelican\",\"title\":\"Pelican\"}");

        List<Match> ahead = matchesOf("pelican", topics.immediate());
        String bulk = topics.bulk(DeliveryQueue.MAIL);
        assertThat(ahead).hasSize(250);
        assertThat(Stream.concat(ahead.stream(), matchesOf("pelican", bulk).stream()))
                .hasSize(3334)
                .doesNotHaveDuplicates()
                .allMatch(match -> match.alertIds().size() == 3);
        assertThat(records(bulk))
                .hasSizeLessThan(60)
                .allSatisfy(record -> assertThat(DeliveryRecord.unpack(record.value(), Match.class))
                        .as("a reader's matches are all in one partition")
                        .allMatch(match -> MatchBatch.partitionOf(match.subscriberId(), topicSettings.partitions())
                                == record.partition()));
    }

    @Test
    void anArticleThatComesAgainIsMatchedAgainOnlyIfItHasChanged() {
        save(List.of(alert("h1", "hana", "heron", Schedule.immediate())));
        String article = "{\"id\":\"heron\",\"title\":\"Heron\"}";

        publish(article);
        publish(article, article);
        assertThat(matchesOf("heron", topics.immediate())).hasSize(1);

        publish(article.replace("Heron", "Grey heron"));
        assertThat(matchesOf("heron", topics.immediate())).hasSize(2);
    }

    @Test
    void anUnchangedArticleIsMatchedAgainIfItsMatchesNeverAllReachedKafka() {
        Alerting again = new Alerting(null, clock.instant(), true, null);
        AtomicInteger tries = new AtomicInteger();
        Uni<Void> routing = Uni.createFrom()
                .deferred(() -> routed.unlessRouted(
                        "stork",
                        again,
                        () -> tries.incrementAndGet() == 1
                                ? Uni.createFrom().failure(new BadInput("half way"))
                                : Uni.createFrom().voidItem()));

        assertThatThrownBy(() -> routing.await().indefinitely()).hasMessage("half way");
        routing.await().indefinitely();
        routing.await().indefinitely();

        assertThat(tries).hasValue(2);
    }

    @Test
    void markupIsNotMatchedAndNeitherIsASilentArticle() {
        save(List.of(alert("m1", "mia", "marmot", Schedule.immediate())));
        publish(
                "{\"id\":\"m-markup\",\"title\":\"News\",\"bodyHtml\":\"<p class='marmot'>Text</p><script>marmot</script>\"}",
                "{\"id\":\"m-silent\",\"title\":\"Marmot\",\"silent\":true}",
                "{\"id\":\"m-loud\",\"title\":\"Marmot\"}");

        assertThat(matches(topics.immediate()))
                .filteredOn(match -> match.subscriberId().equals("mia"))
                .map(Match::articleId)
                .containsExactly("m-loud");
    }

    @Test
    void aBadRecordIsSetAsideWithItsCauseAndTheNextIsMatched() {
        save(List.of(alert("b1", "ben", "badger", Schedule.immediate())));
        String tooLarge = "{\"id\":\"b-large\",\"title\":\"Badger\",\"body\":\"" + "x".repeat(600_000) + "\"}";
        publish("not json", "{\"id\":\"b-untitled\"}", tooLarge, null, "{\"id\":\"b-good\",\"title\":\"Badger\"}");

        assertThat(matchesOf("b-good", topics.immediate())).hasSize(1);
        List<ConsumerRecord<String, byte[]>> dead = records(topics.newsDeadLetter());
        assertThat(dead)
                .map(record -> new String(requireNonNullElse(record.value(), new byte[0]), UTF_8))
                .containsExactlyInAnyOrder("not json", "{\"id\":\"b-untitled\"}", tooLarge, "");
        assertThat(dead.stream()
                        .map(record -> new String(
                                record.headers()
                                        .lastHeader("dead-letter-reason")
                                        .value(),
                                UTF_8))
                        .collect(Collectors.joining()))
                .contains("JSON", "title", "512 KB", "tombstone");
    }

    private Alert alert(String id, String subscriberId, String query, Schedule schedule) {
        return new Alert(
                id,
                subscriberId,
                QueryText.of(query),
                null,
                schedule,
                AlertStatus.ACTIVE,
                null,
                clock.instant(),
                null,
                AlertOptions.DEFAULT);
    }

    private void save(List<Alert> all) {
        AlertSource source = new AlertSource() {
            @Override
            public Uni<List<Alert>> get(Collection<String> ids) {
                return Uni.createFrom().item(all);
            }

            @Override
            public Uni<List<Alert>> page(String afterId) {
                return Uni.createFrom().item(List.of());
            }
        };
        await().atMost(Duration.ofMinutes(1))
                .until(() ->
                        rebuild.startIfMissing(source, id -> Uni.createFrom().voidItem())
                                        .await()
                                        .indefinitely()
                                        .state()
                                == RebuildStatus.Phase.DONE);
        assertThat(alerts.update(all.stream().map(Alert::id).toList(), source)
                        .await()
                        .indefinitely())
                .isEmpty();
    }

    /** Returns when the service has handled them all. */
    private void publish(String... values) {
        double expected = handled() + values.length;
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", kafka), new StringSerializer(), new StringSerializer())) {
            assertThat(Arrays.stream(values)
                            .map(value -> producer.send(new ProducerRecord<>(topics.news(), value)))
                            .toList())
                    .allSatisfy(sent -> assertThat(sent.get().hasOffset()).isTrue());
        }
        await().atMost(Duration.ofMinutes(2)).until(() -> handled() == expected);
    }

    private double handled() {
        return Stream.of("tipoff.articles", "tipoff.dead.letters")
                .flatMap(name -> metrics.find(name).counters().stream())
                .mapToDouble(Counter::count)
                .sum();
    }

    private List<Match> matchesOf(String articleId, String topic) {
        return matches(topic).stream()
                .filter(match -> match.articleId().equals(articleId))
                .toList();
    }

    private List<Match> matches(String topic) {
        return records(topic).stream()
                .flatMap(record -> DeliveryRecord.unpack(record.value(), Match.class).stream())
                .toList();
    }

    private List<ConsumerRecord<String, byte[]>> records(String topic) {
        try (KafkaConsumer<String, byte[]> consumer = broker.consumer("test")) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(info -> new TopicPartition(topic, info.partition()))
                    .toList();
            consumer.assign(partitions);
            long total = consumer.endOffsets(partitions).values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            List<ConsumerRecord<String, byte[]>> all = new ArrayList<>();
            while (all.size() < total) {
                consumer.poll(Duration.ofSeconds(1)).forEach(all::add);
            }
            return all;
        }
    }
}
