package dev.tipoff.messaging.publish;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.core.flow.Coalescer;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.records.DeliveryRecord;
import dev.tipoff.messaging.records.RecordJson;
import dev.tipoff.messaging.state.TopicRegistry;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.TopicCreator;
import dev.tipoff.messaging.topics.TopicRefused;
import dev.tipoff.messaging.topics.Topics;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TopicAuthorizationException;

/**
 * Writes to windows' topics, each of which it creates and registers first.
 *
 * <p>A send to a missing topic blocks the channel's one sending thread. So these go straight to that thread, and not
 * through the emitter, whose queue could not be cleared of them when a deleted topic cannot be created again.
 */
@Singleton
public class WindowWrites {

    private final TopicCreator creator;
    private final TopicRegistry registry;
    private final Topics topics;
    private final KafkaClientService clients;
    private final Map<UniEmitter<?>, Window> underWay = new ConcurrentHashMap<>();
    private final Coalescer<TopicRefused, Boolean> refusals;
    private final AsyncCache<Window, Optional<TopicRefused>> opened =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(10)).buildAsync();

    WindowWrites(TopicCreator creator, TopicRegistry registry, Topics topics, KafkaClientService clients) {
        this.creator = creator;
        this.registry = registry;
        this.topics = topics;
        this.clients = clients;
        this.refusals = new Coalescer<>(
                1,
                Integer.MAX_VALUE,
                TopicRefused::topic,
                batch -> registry.noteRefusal(batch.get(0)).replaceWith(Collections.nCopies(batch.size(), true)));
    }

    /** Creates the topic where it is missing. It fails with {@link TopicRefused} or an {@code Outage}. */
    public Uni<Uuid> open(Window window) {
        return createAndRegister(window)
                .invoke(() -> opened.put(window, CompletableFuture.completedFuture(Optional.empty())))
                .onFailure(TopicRefused.class)
                .invoke(refused -> failWrites(window, (TopicRefused) refused));
    }

    public Set<Window> underWay() {
        return Set.copyOf(underWay.values());
    }

    /** It fails with {@link TopicRefused}, an {@code Outage} or the producer's own exception. */
    Uni<Void> write(Window window, DeliveryRecord record) {
        ProducerRecord<String, byte[]> keyed =
                new ProducerRecord<>(topics.of(window), record.subscriberId(), RecordJson.write((Record) record));
        return onceOpen(window, (producer, written) -> {
            Future<?> unused = producer.send(keyed, KafkaCluster.completing(written));
        });
    }

    /** It fails in the same ways. */
    Uni<Integer> partitions(Window window) {
        return onceOpen(
                window,
                (producer, counted) -> counted.complete(
                        producer.partitionsFor(topics.of(window)).size()));
    }

    /** Completes once a note that was begun after this call is in Kafka. */
    Uni<Void> leaveToRestore(TopicRefused refused) {
        return refusals.ask(refused).replaceWithVoid();
    }

    private <T> Uni<T> onceOpen(Window window, BiConsumer<Producer<String, byte[]>, UniEmitter<? super T>> call) {
        // Each caller gets a copy, since one that gives up cancels what it was waiting for.
        return Uni.createFrom()
                .completionStage(() -> opened.get(window, (same, executor) -> tryToOpen(window))
                        .copy())
                .chain(refused -> refused.isPresent()
                        ? Uni.createFrom().<T>failure(refused.get())
                        : onSendingThread(window, call))
                .onFailure(TopicAuthorizationException.class)
                .transform(denied -> new TopicRefused(topics.of(window), denied));
    }

    private <T> Uni<T> onSendingThread(
            Window window, BiConsumer<Producer<String, byte[]>, UniEmitter<? super T>> call) {
        return Uni.createFrom().emitter(answer -> {
            underWay.put(answer, window);
            answer.onTermination(() -> underWay.remove(answer));
            clients.<String, byte[]>getProducer("outbox")
                    .runOnSendingThread(producer -> {
                        if (underWay.containsKey(answer)) {
                            call.accept(producer, answer);
                        }
                    })
                    .subscribe()
                    .with(handedOver -> {}, answer::fail);
        });
    }

    private void failWrites(Window window, TopicRefused refused) {
        opened.put(window, CompletableFuture.completedFuture(Optional.of(refused)));
        underWay.forEach((write, to) -> {
            if (to.equals(window)) {
                write.fail(refused);
            }
        });
    }

    private Uni<Uuid> createAndRegister(Window window) {
        return creator.ensure(creator.window(window)).call(id -> registry.registerForWriting(topics.of(window), id));
    }

    private CompletableFuture<Optional<TopicRefused>> tryToOpen(Window window) {
        return createAndRegister(window)
                .replaceWith(Optional.<TopicRefused>empty())
                .onFailure(TopicRefused.class)
                .recoverWithItem(refused -> Optional.of((TopicRefused) refused))
                .subscribeAsCompletionStage();
    }
}
