package dev.tipoff.runner.drain;

import dev.tipoff.core.flow.BackgroundJob;
import dev.tipoff.messaging.backlog.DrainCheckpoint;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/** Saves a {@link DrainCheckpoint} now and then, while a slice's subscribers finish in any order. */
final class Checkpoints {
    private static final long INTERVAL_NANOS = Duration.ofSeconds(1).toNanos();

    private final List<SortedEntries.OfSubscriber> slice;
    private final IntFunction<Uni<Void>> save;
    private final Set<String> doneAhead = new HashSet<>();
    private int firstUndone;
    private int saved;
    private long dueAt = System.nanoTime() + INTERVAL_NANOS;

    /** @param saved the hash of the checkpoint that there is, which a lower one must not replace */
    Checkpoints(List<SortedEntries.OfSubscriber> slice, int saved, IntFunction<Uni<Void>> save) {
        this.slice = slice;
        this.saved = saved;
        this.save = save;
    }

    /** A checkpoint that is lost only has the next drain look at some digests again. */
    synchronized Uni<Void> done(SortedEntries.OfSubscriber subscriber) {
        doneAhead.add(subscriber.subscriberId());
        while (firstUndone < slice.size() - 1
                && doneAhead.remove(slice.get(firstUndone).subscriberId())) {
            firstUndone++;
        }
        int nextHash = DrainCheckpoint.hashOf(slice.get(firstUndone).subscriberId());
        if (nextHash <= saved || System.nanoTime() - dueAt < 0) {
            return Uni.createFrom().voidItem();
        }
        saved = nextHash;
        dueAt = System.nanoTime() + INTERVAL_NANOS;
        return BackgroundJob.run("Saving the drain's checkpoint", () -> save.apply(nextHash));
    }
}
