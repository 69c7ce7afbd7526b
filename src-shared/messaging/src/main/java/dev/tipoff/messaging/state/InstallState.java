package dev.tipoff.messaging.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.Outage;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.TopicCreator;
import dev.tipoff.messaging.topics.Topics;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Keys and values in one small compacted topic. The last write of a key holds.
 *
 * <p>It has clients of its own, on one thread: a write must get through while the channel's producer waits for a
 * missing topic.
 */
@Singleton
public class InstallState {

    private static final Duration POLL = Duration.ofSeconds(5);

    private final KafkaCluster kafka;
    private final TopicCreator creator;
    private final TopicPartition partition;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(task -> {
        Thread own = new Thread(task, "install-state");
        own.setDaemon(true);
        return own;
    });

    private @Nullable KafkaConsumer<String, byte[]> consumer;
    private @Nullable KafkaProducer<String, byte[]> producer;
    private Uuid topicId = Uuid.ZERO_UUID;
    private long position;
    private Map<String, String> values = Map.of();

    InstallState(KafkaCluster kafka, Topics topics, TopicCreator creator) {
        this.creator = creator;
        this.kafka = kafka;
        this.partition = new TopicPartition(topics.installState(), 0);
    }

    /** All that was written before the call, and nothing where the topic is missing. It fails with an {@link Outage}. */
    public Uni<Map<String, String>> all() {
        return kafka.ask(admin ->
                        admin.describeTopics(List.of(partition.topic())).allTopicNames())
                .map(found -> requireNonNull(found.get(partition.topic())).topicId())
                .chain(id -> kafka.ask(admin -> admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                                .partitionResult(partition))
                        .chain(end -> onOwnThread(Uni.createFrom().item(() -> readUpTo(id, end.offset())))))
                .onFailure(UnknownTopicOrPartitionException.class)
                .recoverWithItem(Map.of());
    }

    /** Completes when all in-sync replicas have it. It creates the topic where that is missing, and fails with an {@link Outage}. */
    public Uni<Void> put(String key, String value) {
        return write(key, value.getBytes(UTF_8));
    }

    public Uni<Void> remove(String key) {
        return write(key, null);
    }

    private Uni<Void> write(String key, byte @Nullable [] value) {
        return creator.require(creator.installState()).chain(() -> send(key, value));
    }

    private Uni<Void> send(String key, byte @Nullable [] value) {
        return onOwnThread(Uni.createFrom().emitter(written -> {
            Future<?> unused = producer()
                    .send(new ProducerRecord<>(partition.topic(), 0, key, value), KafkaCluster.completing(written));
        }));
    }

    private <T> Uni<T> onOwnThread(Uni<T> work) {
        return work.runSubscriptionOn(thread).onFailure(KafkaException.class).transform(failure -> {
            Throwable explained = kafka.explain(failure);
            return explained instanceof Outage ? explained : Outage.of(kafka.name(), failure.toString());
        });
    }

    private Map<String, String> readUpTo(Uuid id, long end) {
        if (consumer == null || !id.equals(topicId)) {
            closeConsumer();
            consumer = kafka.reader();
            consumer.assign(List.of(partition));
            topicId = id;
            position = 0;
            values = Map.of();
        }
        if (position < end) {
            consumer.seek(partition, position);
        }
        while (position < end) {
            Map<String, String> next = new HashMap<>(values);
            for (ConsumerRecord<String, byte[]> record : consumer.poll(POLL)) {
                if (record.key() != null) {
                    next.compute(
                            record.key(),
                            (key, old) -> record.value() == null ? null : new String(record.value(), UTF_8));
                }
            }
            long reached = consumer.position(partition, POLL);
            if (reached == position) {
                throw Outage.of(kafka.name(), "no records came from " + partition);
            }
            position = reached;
            values = Map.copyOf(next);
        }
        return values;
    }

    private KafkaProducer<String, byte[]> producer() {
        if (producer == null) {
            producer = kafka.producer();
        }
        return producer;
    }

    private void closeConsumer() {
        if (consumer != null) {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
            consumer = null;
        }
    }

    @PreDestroy
    void close() {
        thread.execute(() -> {
            closeConsumer();
            if (producer != null) {
                producer.close(Duration.ZERO);
            }
        });
    }
}
