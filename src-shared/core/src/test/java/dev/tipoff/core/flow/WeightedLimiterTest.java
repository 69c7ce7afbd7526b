package dev.tipoff.core.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class WeightedLimiterTest {

    private final WeightedLimiter limiter = new WeightedLimiter(10);
    private final List<String> started = new CopyOnWriteArrayList<>();

    @Test
    void cheapWorkDoesNotOvertakeAndAFailureGivesItsCostBack() {
        CompletableFuture<String> first = new CompletableFuture<>();
        CompletableFuture<String> failed = run(6, "first", first);
        CompletableFuture<String> dear = run(50, "dear", CompletableFuture.completedFuture("alone"));
        CompletableFuture<String> cheap = run(1, "cheap", CompletableFuture.completedFuture("last"));
        assertThat(started).containsExactly("first");

        first.completeExceptionally(new IllegalStateException());

        assertThat(dear.join()).isEqualTo("alone");
        assertThat(cheap.join()).isEqualTo("last");
        assertThat(failed).isCompletedExceptionally();
        assertThat(started).containsExactly("first", "dear", "cheap");
    }

    @Test
    void workThatIsCancelledWhileItWaitsNeitherRunsNorCosts() {
        assertThat(run(6, "first", new CompletableFuture<>())).isNotDone();
        run(6, "cancelled", new CompletableFuture<>()).cancel(false);

        assertThat(run(4, "fits", new CompletableFuture<>())).isNotDone();
        assertThat(run(1, "over", CompletableFuture.completedFuture("early"))).isNotDone();

        assertThat(started).containsExactly("first", "fits");
    }

    @Test
    void theTotalHoldsAcrossThreads() {
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        List<Integer> costs = new Random(1).ints(2000, 0, 11).boxed().toList();

        Each.run(
                        costs,
                        64,
                        cost -> limiter.run(cost, () -> {
                            most.accumulateAndGet(running.addAndGet(cost), Math::max);
                            return Uni.createFrom()
                                    .completionStage(CompletableFuture.runAsync(() -> running.addAndGet(-cost)));
                        }))
                .await()
                .atMost(Duration.ofMinutes(1));

        assertThat(most).hasValue(10);
    }

    private CompletableFuture<String> run(int cost, String name, CompletableFuture<String> result) {
        return limiter.run(cost, () -> {
                    started.add(name);
                    return Uni.createFrom().completionStage(result);
                })
                .subscribeAsCompletionStage();
    }
}
