package dev.tipoff.notifier.consume;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.alert.Destination;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** It runs within Quarkus, since Mutiny's timers find the wrong class loader once another test has started that. */
@QuarkusTest
class WebhookLimiterTest {
    private static final Destination ONE = new Destination("webhook:one");
    private static final Destination OTHER = new Destination("webhook:other");

    private final List<String> log = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> answer = new CompletableFuture<>();
    private final WebhookLimiter limiter = new WebhookLimiter(1, Clock.systemUTC());

    @Test
    void handsATurnOnWhenACallEnds() {
        CompletableFuture<Void> first = start(ONE, "first", answer);
        CompletableFuture<Void> second = start(ONE, "second", CompletableFuture.completedFuture(null));
        assertThat(log).containsExactly("first");

        answer.complete(null);
        CompletableFuture.allOf(first, second).join();

        assertThat(log).containsExactly("first", "second");
    }

    @Test
    void putsOffWhatWaitsBehindAStuckCallAndNothingElse() throws InterruptedException {
        CompletableFuture<Void> stuck = start(ONE, "stuck", answer);
        start(ONE, "waits", answer).join();
        Thread.sleep(20);
        start(ONE, "does not wait", answer).join();
        start(OTHER, "other", CompletableFuture.completedFuture(null)).join();

        assertThat(log).containsExactly("stuck", "waits: put off PT2S", "does not wait: put off PT20S", "other");
        assertThat(stuck).isNotDone();
    }

    private CompletableFuture<Void> start(Destination destination, String name, CompletableFuture<Void> end) {
        return limiter.with(
                        destination,
                        () -> {
                            log.add(name);
                            return Uni.createFrom().completionStage(end);
                        },
                        wait -> Uni.createFrom().voidItem().invoke(() -> log.add(name + ": put off " + wait)))
                .subscribeAsCompletionStage();
    }
}
