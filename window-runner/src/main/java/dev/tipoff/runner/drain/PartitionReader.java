package dev.tipoff.runner.drain;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.records.RecordJson;
import dev.tipoff.messaging.records.WindowEntry;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.Topics;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Reads a span of a partition, as often as asked. Kafka's consumer blocks, so it has a thread of its own. */
@Singleton
class PartitionReader {

    /** A record as it came, which takes a third of the memory of a parsed one. */
    @SuppressWarnings("ArrayRecordComponent") // Two records are the same only if they are one.
    record Raw(long offset, byte[] value) {

        WindowEntry entry(String key) {
            WindowEntry entry = RecordJson.read(value, WindowEntry.class);
            if (!entry.subscriberId().equals(key)) {
                throw new BadInput("The record's key is not its subscriberId.");
            }
            return entry;
        }

        ConsumerRecord<String, byte[]> in(TopicPartition partition, String key) {
            return new ConsumerRecord<>(partition.topic(), partition.partition(), offset, key, value);
        }
    }

    private static final Duration POLL = Duration.ofSeconds(15);

    private final KafkaCluster kafka;
    private final Topics topics;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(task -> {
        Thread reading = new Thread(task, "partition-reader");
        reading.setDaemon(true);
        return reading;
    });

    PartitionReader(KafkaCluster kafka, Topics topics) {
        this.kafka = kafka;
        this.topics = topics;
    }

    /** The records of the wanted subscribers, by subscriber. */
    Uni<Map<String, List<Raw>>> read(Backlog.Span span, Predicate<String> wanted, DrainProgress progress) {
        return Uni.createFrom()
                .item(() -> gather(span, wanted, progress))
                .runSubscriptionOn(thread)
                .onFailure(KafkaException.class)
                .transform(kafka::explain);
    }

    private Map<String, List<Raw>> gather(Backlog.Span span, Predicate<String> wanted, DrainProgress progress) {
        Map<String, List<Raw>> bySubscriber = new LinkedHashMap<>();
        try (KafkaConsumer<String, byte[]> consumer = kafka.consumer(topics.drainGroup())) {
            consumer.assign(List.of(span.partition()));
            consumer.seek(span.partition(), span.from());
            for (long position = span.from(); position < span.to(); ) {
                for (ConsumerRecord<String, byte[]> record : consumer.poll(POLL)) {
                    String key = requireNonNullElse(record.key(), "");
                    if (record.offset() < span.to() && wanted.test(key)) {
                        bySubscriber
                                .computeIfAbsent(key, id -> new ArrayList<>())
                                .add(new Raw(record.offset(), requireNonNullElse(record.value(), new byte[0])));
                    }
                }
                long reached = consumer.position(span.partition());
                if (reached == position) {
                    throw Outage.of(kafka.name(), "no records came from " + span.partition());
                }
                position = reached;
                progress.moved();
            }
        }
        return bySubscriber;
    }
}
