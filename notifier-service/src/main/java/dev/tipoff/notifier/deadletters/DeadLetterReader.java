package dev.tipoff.notifier.deadletters;

import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.topics.KafkaCluster;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;

/** Reads dead letters by their offsets. Kafka's consumer blocks, so this runs on a worker thread. */
@Singleton
public class DeadLetterReader {
    private static final Duration POLL = Duration.ofSeconds(15);
    private static final int BYTES_AT_ONCE = 8 * 1024 * 1024;

    private final KafkaCluster kafka;
    private final Prefix prefix;

    DeadLetterReader(KafkaCluster kafka, Prefix prefix) {
        this.kafka = kafka;
        this.prefix = prefix;
    }

    /** The first of them, up to the limit. It gives fewer where they are large, and none only where none waits. */
    public Uni<List<DeadLetter>> read(PendingOffsets waiting, int limit) {
        if (waiting.spans().isEmpty()) {
            return Uni.createFrom().item(List.of());
        }
        return Uni.createFrom()
                .item(() -> gather(waiting.spans(), limit))
                .runSubscriptionOn(Infrastructure.getDefaultWorkerPool())
                .onFailure(KafkaException.class)
                .transform(kafka::explain);
    }

    private List<DeadLetter> gather(List<Backlog.Span> spans, int limit) {
        List<DeadLetter> letters = new ArrayList<>();
        long bytes = 0;
        try (KafkaConsumer<String, byte[]> consumer = kafka.consumer(prefix.before("tipoff-dead-letters"))) {
            for (Backlog.Span span : spans) {
                consumer.assign(List.of(span.partition()));
                consumer.seek(span.partition(), span.from());
                for (long position = span.from(); position < span.to(); ) {
                    for (ConsumerRecord<String, byte[]> record : consumer.poll(POLL)) {
                        if (record.offset() < span.to()) {
                            letters.add(new DeadLetter(record));
                            bytes += record.serializedValueSize();
                        }
                        if (letters.size() == limit || bytes > BYTES_AT_ONCE) {
                            return letters;
                        }
                    }
                    long reached = consumer.position(span.partition());
                    if (reached == position) {
                        throw Outage.of(kafka.name(), "no records came from " + span.partition());
                    }
                    position = reached;
                }
            }
        }
        return letters;
    }
}
