package dev.tipoff.runner.drain;

import dev.tipoff.delivery.pipeline.DeliveryPipeline;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Counts what a drain has done. */
final class DrainProgress {

    private final Map<DeliveryPipeline.Result, Integer> counts = new ConcurrentHashMap<>();
    private final AtomicLong moves = new AtomicLong();

    /** A digest that is left to be retried is progress too. A drain that stalled on those would queue them again each time. */
    void count(DeliveryPipeline.Result result) {
        counts.merge(result, 1, Integer::sum);
        moved();
    }

    void moved() {
        moves.incrementAndGet();
    }

    long moves() {
        return moves.get();
    }

    int relayDown() {
        return counts.getOrDefault(DeliveryPipeline.Result.RELAY_DOWN, 0);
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
