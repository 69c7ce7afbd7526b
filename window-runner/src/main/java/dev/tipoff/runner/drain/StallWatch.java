package dev.tipoff.runner.drain;

import dev.tipoff.core.flow.Pause;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells a drain that waits for a server from one that works on a large digest. Nothing moves in either. The second must go on,
 * since the next drain would begin that digest anew and get no further.
 */
final class StallWatch {

    /** A drain that is silent for this long hangs. */
    private static final Duration LONGEST_STEP = Duration.ofHours(1);

    private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

    private final Duration patience;
    private final LongSupplier moves;
    private final LongSupplier failedTries;
    private long movesSeen;
    private long failedTriesSeen;
    private Duration lastMove = Duration.ZERO;
    private @Nullable Duration firstFailure;

    /** Both counts only rise. */
    StallWatch(Duration patience, LongSupplier moves, LongSupplier failedTries) {
        this.patience = patience;
        this.moves = moves;
        this.failedTries = failedTries;
        this.failedTriesSeen = failedTries.getAsLong();
    }

    /** Completes once the drain has stalled, with the time for which nothing has moved. */
    Uni<Duration> stalled() {
        long start = System.nanoTime();
        return Pause.of(LOOK_EVERY)
                .map(over -> Duration.ofNanos(System.nanoTime() - start))
                .repeat()
                .whilst(now -> !hasStalled(now))
                .collect()
                .last()
                .map(now -> now.minus(lastMove));
    }

    /** @param now since the drain's start, and later with each call */
    boolean hasStalled(Duration now) {
        long movesNow = moves.getAsLong();
        long failedTriesNow = failedTries.getAsLong();
        boolean failed = failedTriesNow > failedTriesSeen;
        if (movesNow > movesSeen) {
            lastMove = now;
            firstFailure = null;
        }
        if (failed && firstFailure == null) {
            firstFailure = now;
        }
        movesSeen = movesNow;
        failedTriesSeen = failedTriesNow;
        Duration still = now.minus(lastMove);
        return still.compareTo(patience) >= 0
                && (still.compareTo(LONGEST_STEP) >= 0
                        || (failed
                                && firstFailure != null
                                && now.minus(firstFailure).compareTo(patience) >= 0));
    }
}
