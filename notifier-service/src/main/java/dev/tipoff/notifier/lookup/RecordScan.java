package dev.tipoff.notifier.lookup;

import dev.tipoff.messaging.backlog.Backlog.Span;
import dev.tipoff.messaging.topics.KafkaCluster;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Looks through a bounded amount of what waits in Kafka. The consumer blocks, so this runs on a worker thread. */
@Singleton
class RecordScan {

    /** @param complete whether every record was looked at */
    record Scanned<T>(List<T> found, boolean complete) {}

    private static final Duration POLL = Duration.ofSeconds(2);
    private static final long MOST_BYTES = 32L * 1024 * 1024;

    private final KafkaCluster kafka;

    RecordScan(KafkaCluster kafka) {
        this.kafka = kafka;
    }

    /** @param spans those of one partition are in the order of their offsets */
    <T> Uni<Scanned<T>> of(List<Span> spans, Function<ConsumerRecord<String, byte[]>, Stream<T>> pick) {
        Map<TopicPartition, List<Span>> wanted =
                spans.stream().filter(span -> span.lag() > 0).collect(Collectors.groupingBy(Span::partition));
        if (wanted.isEmpty()) {
            return Uni.createFrom().item(new Scanned<>(List.of(), true));
        }
        return Uni.createFrom()
                .item(() -> read(wanted, pick))
                .runSubscriptionOn(Infrastructure.getDefaultWorkerPool())
                .onFailure(KafkaException.class)
                .transform(kafka::explain);
    }

    private <T> Scanned<T> read(
            Map<TopicPartition, List<Span>> wanted, Function<ConsumerRecord<String, byte[]>, Stream<T>> pick) {
        List<T> found = new ArrayList<>();
        Map<TopicPartition, Long> ends = new HashMap<>();
        try (KafkaConsumer<String, byte[]> consumer = kafka.reader()) {
            consumer.assign(wanted.keySet());
            wanted.forEach((partition, spans) -> {
                consumer.seek(partition, spans.get(0).from());
                ends.put(partition, spans.get(spans.size() - 1).to());
            });
            long bytes = 0;
            boolean advancing = true;
            while (advancing && !ends.isEmpty() && bytes < MOST_BYTES) {
                ConsumerRecords<String, byte[]> records = consumer.poll(POLL);
                for (TopicPartition partition : records.partitions()) {
                    List<Span> spans = wanted.getOrDefault(partition, List.of());
                    for (ConsumerRecord<String, byte[]> record : records.records(partition)) {
                        bytes += Math.max(0, record.serializedValueSize());
                        if (spans.stream().anyMatch(span -> covers(span, record.offset()))) {
                            pick.apply(record).forEach(found::add);
                        }
                    }
                }
                List<TopicPartition> finished = ends.entrySet().stream()
                        .filter(end -> consumer.position(end.getKey(), POLL) >= end.getValue())
                        .map(Map.Entry::getKey)
                        .toList();
                consumer.pause(finished);
                finished.forEach(ends::remove);
                advancing = !records.isEmpty() || !finished.isEmpty();
            }
        }
        return new Scanned<>(found, ends.isEmpty());
    }

    static boolean covers(Span span, long offset) {
        return span.from() <= offset && offset < span.to();
    }
}
