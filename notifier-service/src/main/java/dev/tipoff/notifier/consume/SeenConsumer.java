package dev.tipoff.notifier.consume;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.flow.Coalescer;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.messaging.consume.RecordConsumer;
import dev.tipoff.messaging.records.PendingMatchesEvent;
import dev.tipoff.messaging.records.ReadEvent;
import dev.tipoff.messaging.records.RecordJson;
import dev.tipoff.messaging.records.RecordTimes;
import dev.tipoff.messaging.records.RetractionEvent;
import dev.tipoff.notifier.seen.Reads;
import dev.tipoff.store.seen.Retractions;
import dev.tipoff.store.seen.SeenEvent;
import dev.tipoff.store.seen.SeenSetWriter;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Works off {@code seen}. What arrives while one batch is written makes the next, so batches grow with the load. */
@Singleton
public class SeenConsumer {

    private record Addressed(String subscriberId, SeenEvent event) {}

    private static final int IN_FLIGHT = 1024;
    private static final int SUBSCRIBERS_AT_ONCE = 256;

    private final Multi<Message<byte[]>> records;
    private final RecordConsumer consumer;
    private final SeenSetWriter seenSets;
    private final Retractions retractions;
    private final RecordTimes times;
    private final Counter events;

    private final Coalescer<Addressed, Optional<Throwable>> batches;

    SeenConsumer(
            @Channel("seen") Multi<Message<byte[]>> records,
            RecordConsumer consumer,
            SeenSetWriter seenSets,
            Retractions retractions,
            RecordTimes times,
            MeterRegistry metrics) {
        this.records = records;
        this.consumer = consumer;
        this.seenSets = seenSets;
        this.retractions = retractions;
        this.times = times;
        this.events = metrics.counter("tipoff.seen.events");
        this.batches = new Coalescer<>(1, IN_FLIGHT, each -> "", this::store);
    }

    public void start() {
        consumer.start("seen", records, IN_FLIGHT, record -> handle(record).invoke(() -> events.increment()));
    }

    private Uni<Void> handle(ConsumerRecord<String, byte[]> record) {
        JsonNode json = JsonInput.parse(requireNonNullElse(record.value(), new byte[0]));
        String kind = json.path("kind").asText("read");
        return switch (kind) {
            case "read" -> add(SeenEvent.Kind.READ, Reads.parse(json, times.of(record)));
            case "notified" -> add(SeenEvent.Kind.NOTIFIED, Reads.parse(json, times.of(record)));
            case PendingMatchesEvent.KIND -> {
                PendingMatchesEvent waiting = RecordJson.read(record.value(), PendingMatchesEvent.class);
                yield add(waiting.subscriberId(), SeenEvent.of(waiting));
            }
            case RetractionEvent.KIND -> {
                RetractionEvent standing = RecordJson.read(record.value(), RetractionEvent.class);
                yield RetryPolicy.STANDARD.with(() -> retractions.put(standing));
            }
            default -> throw new BadInput("kind " + Text.quote(kind) + " is not known. Leave it out for a read.");
        };
    }

    private Uni<Void> add(SeenEvent.Kind kind, ReadEvent articles) {
        return add(articles.subscriberId(), new SeenEvent(kind, articles.articleIds(), articles.at()));
    }

    private Uni<Void> add(String subscriberId, SeenEvent event) {
        return batches.ask(new Addressed(subscriberId, event))
                .chain(failure -> failure.isPresent()
                        ? Uni.createFrom().<Void>failure(failure.get())
                        : Uni.createFrom().voidItem());
    }

    /** Gives each event's failure, if it had one: what fails for one subscriber sets no other's events aside. */
    private Uni<List<Optional<Throwable>>> store(List<Addressed> batch) {
        Map<String, List<SeenEvent>> bySubscriber = batch.stream()
                .collect(Collectors.groupingBy(
                        Addressed::subscriberId, Collectors.mapping(Addressed::event, Collectors.toList())));
        Map<String, Throwable> failures = new ConcurrentHashMap<>();
        return Each.run(
                        bySubscriber.entrySet(),
                        SUBSCRIBERS_AT_ONCE,
                        own -> RetryPolicy.STANDARD
                                .with(() -> seenSets.add(own.getKey(), own.getValue()))
                                .onFailure()
                                .invoke(failure -> failures.put(own.getKey(), failure))
                                .onFailure()
                                .recoverWithNull())
                .map(done -> batch.stream()
                        .map(each -> Optional.ofNullable(failures.get(each.subscriberId())))
                        .toList());
    }
}
