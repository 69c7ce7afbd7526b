package dev.tipoff.runner.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tipoff.core.article.ArticleState;
import dev.tipoff.core.article.Retraction;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.delivery.pipeline.DeliveryPipeline;
import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.backlog.WindowTopics;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.RecordJson;
import dev.tipoff.messaging.records.Retry;
import dev.tipoff.messaging.state.SweepLog;
import dev.tipoff.messaging.topics.DeliveryQueue;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.RetryTier;
import dev.tipoff.messaging.topics.Topics;
import dev.tipoff.runner.InProcessInstall;
import dev.tipoff.runner.RunnerServers;
import dev.tipoff.runner.drain.Drain;
import dev.tipoff.runner.drain.PartitionReader;
import dev.tipoff.runner.drain.Shard;
import dev.tipoff.search.articles.StoredArticle;
import dev.tipoff.search.client.Stored;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reply;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.eclipse.microprofile.config.ConfigProvider;
import org.junit.jupiter.api.Test;

/** From matches in window topics to the digests that the relay receives, with the drains run in this process. */
@QuarkusTest
class WindowsTest extends InProcessInstall {

    /** Runs each drain on a thread, and notes the most that ever ran at once. */
    private final class ThreadDrains implements Drains {
        private final Map<String, Integer> running = new ConcurrentHashMap<>();
        private final Semaphore finished = new Semaphore(0);
        private final List<String> started = new ArrayList<>();
        private int most;

        @Override
        public <T> T exclusively(Supplier<T> sweep) {
            return sweep.get();
        }

        @Override
        public Map<String, Integer> running() {
            return Map.copyOf(running);
        }

        @Override
        public boolean start(Backlog backlog, int count) {
            running.put(backlog.topic(), count);
            started.add(backlog.topic());
            most = Math.max(
                    most, running.values().stream().mapToInt(Integer::intValue).sum());
            new Thread(() -> {
                        drain.run(backlog.topic(), Shard.WHOLE);
                        running.remove(backlog.topic());
                        finished.release();
                    })
                    .start();
            return true;
        }

        @Override
        public boolean hasMadeRoom() {
            return finished.drainPermits() > 0;
        }
    }

    @Inject
    PartitionReader partitionReader;

    @Inject
    Topics topics;

    @Inject
    WindowTopics windowTopics;

    @Inject
    SweepSettings settings;

    @Inject
    SweepLog sweepLog;

    @Inject
    KafkaCluster broker;

    @Inject
    Drain drain;

    @Test
    void threeHundredOverdueWindowsAreAllDeliveredOldestFirstAndNeverByMoreDrainsThanTheSetNumber() {
        List<Window> windows = IntStream.range(0, 300)
                .mapToObj(i -> ended(Frequency.HOURLY, 330 - i))
                .toList();
        subscribe("overdue", "tide");
        done(Each.run(
                windows,
                16,
                window -> index(window.name(), "Tide table", "")
                        .chain(() -> queue(window, "overdue", window.name(), "overdue-tide"))));
        ThreadDrains drains = new ThreadDrains();
        Sweep sweep = new Sweep(windowTopics, drains, settings, sweepLog, clock, partitionReader);

        while (sweep.run(false).waiting() > 0) {
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(5))
                    .until(drains::hasMadeRoom);
        }
        await().atMost(Duration.ofMinutes(2)).until(() -> drains.running().isEmpty());
        sweep.run(false);

        assertThat(drains.most).isEqualTo(settings.maxDrains());
        assertThat(drains.started).isEqualTo(windows.stream().map(topics::of).toList());
        assertThat(mailsTo("overdue").stream().map(mail -> mail.header("Message-ID")))
                .hasSize(300)
                .doesNotHaveDuplicates();
        await().atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .until(() -> done(windowTopics.backlogs(windows::contains)).isEmpty());
    }

    @Test
    void aPartitionThatTakesSeveralPassesGivesEachReaderOneWholeDigestDespiteABadRecord() {
        Window window = ended(Frequency.DAILY, 1);
        List<String> readers = IntStream.range(0, 60).mapToObj(i -> "pass" + i).toList();
        readers.forEach(reader -> subscribe(reader, "ferry"));
        for (String article : List.of("ferry-1", "ferry-2", "ferry-3")) {
            done(index(article, "Ferry " + article, "")
                    .chain(() -> Each.run(readers, 64, reader -> queue(window, reader, article, reader + "-ferry"))));
        }
        String kafka = ConfigProvider.getConfig().getValue("kafka.bootstrap.servers", String.class);
        try (var producer = new KafkaProducer<>(
                Map.<String, Object>of("bootstrap.servers", kafka), new StringSerializer(), new StringSerializer())) {
            assertThat(producer.send(new ProducerRecord<>(topics.of(window), "pass0", "not json")))
                    .succeedsWithin(Duration.ofMinutes(1));
        }

        assertThat(drain.run(topics.of(window), Shard.WHOLE).code()).isZero();

        assertThat(readers)
                .allSatisfy(reader -> assertThat(mailsTo(reader))
                        .singleElement()
                        .extracting(ReceivedMail::text)
                        .asString()
                        .contains("ferry-1", "ferry-2", "ferry-3"));
    }

    @Test
    void aDigestOfManyAlertsInANonLatinScriptIsCutToUnderAHundredKilobytesAndStillCountsEverything() {
        Window window = ended(Frequency.DAILY, 2);
        for (int alert = 0; alert < 10; alert++) {
            String word = "тема" + alert;
            subscribe("wide", word);
            done(Each.run(
                    IntStream.range(0, 25).boxed().toList(),
                    25,
                    i -> index(
                                    word + "-" + i,
                                    "Заголовок <b>статьи</b> ".repeat(4),
                                    (word + " и длинный текст. ").repeat(20))
                            .chain(() -> queue(window, "wide", word + "-" + i, "wide-" + word))));
        }

        assertThat(drain.run(topics.of(window), Shard.WHOLE).code()).isZero();

        ReceivedMail mail = mailsTo("wide").get(0);
        long listed =
                Pattern.compile("Заголовок.*\\R").matcher(mail.text()).results().count();
        int counted = Pattern.compile("and (\\d+) more:")
                .matcher(mail.text())
                .results()
                .mapToInt(more -> Integer.parseInt(more.group(1)))
                .sum();
        assertThat(mail.raw().length).isBetween(50_000, 100_000);
        assertThat(listed + counted).isEqualTo(250);
        assertThat(mail.html()).contains("тема0</h2>", "тема9</h2>", "&lt;b&gt;статьи");
    }

    @Test
    void aRefusedDigestIsRetriedUnderItsMessageIdLessWhatWasRetractedMeanwhile() {
        Window window = ended(Frequency.DAILY, 3);
        subscribe("again", "lock");
        done(Each.run(
                List.of("lock-kept", "lock-wrong"),
                1,
                id -> index(id, "Lock " + id, "").chain(() -> queue(window, "again", id, "again-lock"))));
        List<ReceivedMail> refused = new CopyOnWriteArrayList<>();
        RunnerServers.inbox.onData(
                mail -> refused.isEmpty() && refused.add(mail) ? Reply.refuse(451, "Try later") : Reply.accept());
        assertThat(drain.run(topics.of(window), Shard.WHOLE).message()).contains("Left to be retried: 1");
        Stored<StoredArticle> wrong = done(articles.find("lock-wrong")).orElseThrow();
        done(articles.write(
                        Retraction.of("lock-wrong"),
                        new ArticleState(
                                wrong.value().state().version(),
                                null,
                                "",
                                true,
                                false,
                                null,
                                null,
                                ArticleState.FieldHistory.NONE),
                        wrong.revision())
                .chain(articles::refresh));
        DigestPlan plan = (DigestPlan) queuedRetry("again").task();

        assertThat(done(pipeline.deliver(plan, 1))).isEqualTo(DeliveryPipeline.Result.SENT);
        assertThat(done(pipeline.deliver(plan, 1))).isEqualTo(DeliveryPipeline.Result.NOT_SENT);

        assertThat(mailsTo("again")).singleElement().satisfies(mail -> {
            assertThat(mail.header("Message-ID")).isEqualTo(refused.get(0).header("Message-ID"));
            assertThat(mail.text()).contains("lock-kept").doesNotContain("lock-wrong");
        });
    }

    /** Other tests leave retries too. */
    private Retry queuedRetry(String reader) {
        try (KafkaConsumer<String, byte[]> consumer = broker.consumer("test")) {
            String topic = topics.retry(DeliveryQueue.MAIL, RetryTier.MEDIUM);
            consumer.assign(List.of(new TopicPartition(topic, 0), new TopicPartition(topic, 1)));
            return Stream.generate(() -> consumer.poll(Duration.ofSeconds(1)))
                    .limit(60)
                    .flatMap(records -> StreamSupport.stream(records.spliterator(), false))
                    .filter(record -> record.key().equals(reader))
                    .map(record -> RecordJson.read(record.value(), Retry.class))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
