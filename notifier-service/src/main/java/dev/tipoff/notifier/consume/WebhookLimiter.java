package dev.tipoff.notifier.consume;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Destination;
import io.smallrye.mutiny.Uni;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Shares the tasks in flight among webhooks. Each gets so many calls at once. A further task waits a second at
 * most, and not at all behind calls that are stuck, so that one slow receiver cannot fill the pipeline.
 */
final class WebhookLimiter {

    private static final Duration TIME_LIMIT = Duration.ofSeconds(1);

    /** A retry topic has a tier for each of these. */
    private static final Duration AFTER_BUSY = Duration.ofSeconds(2);

    private static final Duration AFTER_STUCK = Duration.ofSeconds(20);

    private static final class Webhook {
        final Queue<CompletableFuture<Boolean>> waiting = new ArrayDeque<>();
        int running;
        Instant lastMove = Instant.MIN;
    }

    private final Map<Destination, Webhook> webhooks = new HashMap<>();
    private final int atOnce;
    private final Clock clock;

    WebhookLimiter(int atOnce, Clock clock) {
        this.atOnce = atOnce;
        this.clock = clock;
    }

    /** @param putOff is told how long to stay away, where the work gets no turn */
    Uni<Void> with(Destination destination, Supplier<Uni<Void>> work, Function<Duration, Uni<Void>> putOff) {
        return Uni.createFrom()
                .deferred(() -> ask(destination)
                        .map(turn -> Uni.createFrom()
                                .completionStage(turn)
                                .chain(granted -> granted
                                        ? Uni.createFrom()
                                                .<Void>deferred(work::get)
                                                .onTermination()
                                                .invoke(() -> handOn(destination))
                                        : putOff.apply(AFTER_BUSY)))
                        .orElseGet(() -> putOff.apply(AFTER_STUCK)));
    }

    private synchronized Optional<CompletableFuture<Boolean>> ask(Destination destination) {
        Webhook webhook = webhooks.computeIfAbsent(destination, key -> new Webhook());
        Instant now = clock.instant();
        if (webhook.running < atOnce) {
            webhook.running++;
            webhook.lastMove = now;
            return Optional.of(CompletableFuture.completedFuture(true));
        }
        if (now.isAfter(webhook.lastMove.plus(TIME_LIMIT))) {
            return Optional.empty();
        }
        CompletableFuture<Boolean> turn = new CompletableFuture<>();
        webhook.waiting.add(turn);
        return Optional.of(turn.completeOnTimeout(false, TIME_LIMIT.toMillis(), TimeUnit.MILLISECONDS));
    }

    private void handOn(Destination destination) {
        CompletableFuture<Boolean> next;
        do {
            next = nextOrFree(destination);
        } while (next != null && !next.complete(true));
    }

    private synchronized @Nullable CompletableFuture<Boolean> nextOrFree(Destination destination) {
        Webhook webhook = requireNonNull(webhooks.get(destination));
        webhook.lastMove = clock.instant();
        CompletableFuture<Boolean> next = webhook.waiting.poll();
        if (next == null && --webhook.running == 0) {
            webhooks.remove(destination);
        }
        return next;
    }
}
