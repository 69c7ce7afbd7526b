package dev.tipoff.core.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class KeyedQueueTest {

    private final KeyedQueue queue = new KeyedQueue();
    private final List<String> started = new CopyOnWriteArrayList<>();

    @Test
    void oneKeyWaitsItsTurnEvenAfterAFailureWhileAnotherGoesAhead() {
        CompletableFuture<String> first = new CompletableFuture<>();
        CompletableFuture<String> failed = run("a", "a1", first);
        CompletableFuture<String> second = run("a", "a2", CompletableFuture.completedFuture("second"));
        assertThat(run("b", "b1", CompletableFuture.completedFuture("other"))).isCompletedWithValue("other");
        assertThat(started).containsExactly("a1", "b1");

        first.completeExceptionally(new IllegalStateException());

        assertThat(second.join()).isEqualTo("second");
        assertThat(failed).isCompletedExceptionally();
    }

    private CompletableFuture<String> run(String key, String name, CompletableFuture<String> result) {
        return queue.run(key, () -> {
                    started.add(name);
                    return Uni.createFrom().completionStage(result);
                })
                .subscribeAsCompletionStage();
    }
}
