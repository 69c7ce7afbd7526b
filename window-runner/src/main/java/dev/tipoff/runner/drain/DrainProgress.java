package dev.tipoff.runner.drain;

import dev.tipoff.core.flow.Pause;
import dev.tipoff.delivery.pipeline.DeliveryPipeline;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Counts what a drain has done, and notices when it does nothing more. */
final class DrainProgress {

    private final Duration patience;
    private final Map<DeliveryPipeline.Result, Integer> counts = new ConcurrentHashMap<>();
    private volatile long lastMove = System.nanoTime();

    DrainProgress(Duration patience) {
        this.patience = patience;
    }

    /** A digest that is left to be retried is progress too. A drain that stalled on those would queue them again each time. */
    void count(DeliveryPipeline.Result result) {
        counts.merge(result, 1, Integer::sum);
        moved();
    }

    void moved() {
        lastMove = System.nanoTime();
    }

    int relayDown() {
        return counts.getOrDefault(DeliveryPipeline.Result.RELAY_DOWN, 0);
    }

    /** Completes once nothing has moved for too long. */
    Uni<Void> stalled() {
        Supplier<Duration> left = () -> patience.minusNanos(System.nanoTime() - lastMove);
        return Uni.createFrom()
                .deferred(() -> Pause.of(left.get()).replaceWith(true))
                .repeat()
                .whilst(waited -> left.get().toMillis() > 0)
                .onItem()
                .ignoreAsUni();
    }

    @Override
    public String toString() {
        return String.format(
                Locale.US,
                "Digests sent: %,d. Left to be retried: %,d. Sent before, empty or held back: %,d.",
                counts.getOrDefault(DeliveryPipeline.Result.SENT, 0),
                counts.getOrDefault(DeliveryPipeline.Result.POSTPONED, 0) + relayDown(),
                counts.getOrDefault(DeliveryPipeline.Result.NOT_SENT, 0));
    }
}
