package dev.tipoff.core.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.smallrye.mutiny.Uni;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored") // Most tests look at what has started, and let nothing end.
class FairSchedulerTest {
    private final FairScheduler scheduler = new FairScheduler(9);
    private final Map<String, CompletableFuture<Void>> started = new LinkedHashMap<>();

    @Test
    void aSmallGroupStartsAsSoonAsOneStepOfALargeOneEnds() {
        run("crowd", 1000);
        run("single", 1);
        assertThat(started).hasSize(9);

        started.get("crowd0").complete(null);

        assertThat(started).hasSize(10).containsKey("single0");
    }

    @Test
    void aLargeGroupGoesOnInBatches() {
        run("crowd", 1000);

        started.get("crowd0").complete(null);
        started.get("crowd1").complete(null);
        assertThat(started).hasSize(9);

        started.get("crowd2").complete(null);
        assertThat(started).hasSize(12);
    }

    @Test
    void aFailureStopsNoOtherStepAndIsReportedAfterTheLast() {
        CompletableFuture<Void> result = run("pair", 2);

        started.get("pair0").completeExceptionally(new IllegalStateException("first"));
        assertThat(result).isNotDone();
        started.get("pair1").complete(null);

        assertThatThrownBy(result::join).hasRootCauseMessage("first");
    }

    @Test
    void stepsThatEndAtOnceDoNotOverflowTheStack() {
        assertThat(scheduler
                        .run(
                                "many",
                                Collections.nCopies(100_000, ""),
                                any -> Uni.createFrom().voidItem())
                        .subscribeAsCompletionStage())
                .isCompleted();
    }

    private CompletableFuture<Void> run(String group, int steps) {
        return scheduler
                .run(
                        group,
                        IntStream.range(0, steps)
                                .mapToObj(number -> group + number)
                                .toList(),
                        name -> Uni.createFrom()
                                .completionStage(started.computeIfAbsent(name, any -> new CompletableFuture<>())))
                .subscribeAsCompletionStage();
    }
}
