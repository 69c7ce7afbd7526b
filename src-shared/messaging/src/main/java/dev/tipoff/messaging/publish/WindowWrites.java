package dev.tipoff.messaging.publish;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.core.flow.Coalescer;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.state.TopicRegistry;
import dev.tipoff.messaging.topics.TopicCreator;
import dev.tipoff.messaging.topics.TopicRefused;
import dev.tipoff.messaging.topics.Topics;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.kafka.common.Uuid;

/** Sees that a window's topic exists and is registered before it is written to, and knows which writes are under way. */
@Singleton
public class WindowWrites {

    private final TopicCreator creator;
    private final TopicRegistry registry;
    private final Topics topics;
    private final Map<Window, Integer> underWay = new ConcurrentHashMap<>();
    private final Coalescer<TopicRefused, Boolean> refusals;
    private final AsyncCache<Window, Optional<TopicRefused>> opened =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(10)).buildAsync();

    WindowWrites(TopicCreator creator, TopicRegistry registry, Topics topics) {
        this.creator = creator;
        this.registry = registry;
        this.topics = topics;
        this.refusals = new Coalescer<>(
                1, Integer.MAX_VALUE, TopicRefused::topic, batch -> registry.noteRefusal(batch.get(0))
                        .replaceWith(Collections.nCopies(batch.size(), true)));
    }

    /** Creates the topic where it is missing. It fails with {@link TopicRefused} or an {@code Outage}. */
    public Uni<Uuid> open(Window window) {
        return createAndRegister(window)
                .invoke(() -> opened.put(window, CompletableFuture.completedFuture(Optional.empty())));
    }

    /** A write to a topic that is missing holds up all other writes, until the topic is there again. */
    public Set<Window> underWay() {
        return Set.copyOf(underWay.keySet());
    }

    Uni<Void> write(Window window, Supplier<Uni<Void>> send) {
        // Each caller gets a copy, since one that gives up cancels what it was waiting for.
        return Uni.createFrom()
                .completionStage(() ->
                        opened.get(window, (key, executor) -> tryToOpen(key)).copy())
                .chain(refused -> {
                    if (refused.isPresent()) {
                        return Uni.createFrom().failure(refused.get());
                    }
                    underWay.merge(window, 1, Integer::sum);
                    return Uni.createFrom()
                            .<Void>deferred(send::get)
                            .onTermination()
                            .invoke(() -> underWay.compute(window, (key, writes) -> writes == 1 ? null : writes - 1));
                });
    }

    /** Completes once a note that was begun after this call is in Kafka. */
    Uni<Void> leaveToRestore(TopicRefused refused) {
        return refusals.ask(refused).replaceWithVoid();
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
