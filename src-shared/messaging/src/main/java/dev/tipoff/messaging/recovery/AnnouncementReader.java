package dev.tipoff.messaging.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.backlog.Offsets;
import dev.tipoff.messaging.records.PendingMatchesEvent;
import dev.tipoff.messaging.records.RecordJson;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.Topics;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads the {@link PendingMatchesEvent}s that {@code seen} holds. Kafka's consumer blocks, so it polls on worker threads. */
@Singleton
class AnnouncementReader {

    private static final Duration POLL = Duration.ofSeconds(15);

    /** How our own records of that kind begin. Most of the topic is reads, which this saves parsing. */
    private static final String START = "{\"kind\":\"" + PendingMatchesEvent.KIND + "\"";

    private final KafkaCluster kafka;
    private final Topics topics;
    private final Offsets offsets;

    AnnouncementReader(KafkaCluster kafka, Topics topics, Offsets offsets) {
        this.kafka = kafka;
        this.topics = topics;
        this.offsets = offsets;
    }

    /** All that were written before the call, one batch after another, for as long as they are wanted. */
    Uni<Void> readAll(BooleanSupplier wanted, Function<List<PendingMatchesEvent>, Uni<Void>> handler) {
        return offsets.heldBy(List.of(topics.seen()))
                .chain(spans -> Each.run(
                        spans.stream().filter(span -> span.lag() > 0).toList(), 1, span -> read(span, wanted, handler)))
                .onFailure(KafkaException.class)
                .transform(kafka::explain);
    }

    private Uni<Void> read(
            Backlog.Span span, BooleanSupplier wanted, Function<List<PendingMatchesEvent>, Uni<Void>> handler) {
        return onWorker(kafka::reader).chain(consumer -> {
            consumer.assign(List.of(span.partition()));
            consumer.seek(span.partition(), span.from());
            return onWorker(() -> poll(consumer, span.partition()))
                    .call(batch -> handler.apply(batch.announcements()))
                    .repeat()
                    .whilst(batch -> batch.position() < span.to() && wanted.getAsBoolean())
                    .onItem()
                    .ignoreAsUni()
                    .eventually(() -> onWorker(() -> {
                        consumer.close(CloseOptions.timeout(Duration.ZERO));
                        return consumer;
                    }));
        });
    }

    private record Batch(List<PendingMatchesEvent> announcements, long position) {}

    private Batch poll(KafkaConsumer<String, byte[]> consumer, TopicPartition partition) {
        long before = consumer.position(partition);
        List<PendingMatchesEvent> found = consumer.poll(POLL).records(partition).stream()
                .flatMap(record -> parse(record.value()).stream())
                .toList();
        long reached = consumer.position(partition);
        if (reached == before) {
            throw Outage.of(kafka.name(), "no records came from " + partition);
        }
        return new Batch(found, reached);
    }

    private static Optional<PendingMatchesEvent> parse(byte @Nullable [] value) {
        if (value == null || !new String(value, 0, Math.min(value.length, START.length()), UTF_8).equals(START)) {
            return Optional.empty();
        }
        try {
            return Optional.of(RecordJson.read(value, PendingMatchesEvent.class));
        } catch (BadInput notOurs) {
            // The consumer of that topic has made it a dead letter.
            return Optional.empty();
        }
    }

    private static <T> Uni<T> onWorker(Supplier<T> blocking) {
        return Uni.createFrom().item(blocking).runSubscriptionOn(Infrastructure.getDefaultWorkerPool());
    }
}
