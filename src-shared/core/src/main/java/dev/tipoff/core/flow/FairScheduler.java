package dev.tipoff.core.flow;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a bounded number of steps at once, for groups that take turns.
 *
 * <p>A group's steps start together, in batches of a third of the bound, so that their requests meet in each {@link Coalescer}.
 * A group with nothing under way does not wait for that much room, so a small one starts as soon as any step ends.
 */
public final class FairScheduler {
    private record Step(String group, Supplier<Uni<Void>> work, Countdown countdown) {}

    private static final class Countdown {
        private final UniEmitter<? super Void> done;
        private final AtomicInteger left;
        private volatile @Nullable Throwable failure;

        Countdown(int steps, UniEmitter<? super Void> done) {
            this.left = new AtomicInteger(steps);
            this.done = done;
        }

        void count(@Nullable Throwable failed) {
            if (failed != null) {
                failure = failed;
            }
            if (left.decrementAndGet() > 0) {
                return;
            }
            Throwable cause = failure;
            if (cause == null) {
                done.complete(null);
            } else {
                done.fail(cause);
            }
        }
    }

    private final RoundRobinQueue<Step> waiting = new RoundRobinQueue<>();
    private final Map<String, Integer> running = new HashMap<>();
    private final AtomicInteger dispatchesDue = new AtomicInteger();
    private final int batchSize;
    private int free;

    public FairScheduler(int atOnce) {
        this.free = atOnce;
        this.batchSize = Math.max(1, atOnce / 3);
    }

    /** Ends when the step has ended for every item. One that fails stops no other, and its failure is the result. */
    public <T> Uni<Void> run(String group, List<T> items, Function<T, Uni<Void>> step) {
        if (items.isEmpty()) {
            return Uni.createFrom().voidItem();
        }
        return Uni.createFrom().emitter(done -> {
            Countdown countdown = new Countdown(items.size(), done);
            enqueue(items.stream()
                    .map(item -> new Step(group, () -> step.apply(item), countdown))
                    .toList());
            dispatch();
        });
    }

    /** One thread at a time, and in a loop, since a step may end before its start has returned. */
    private void dispatch() {
        if (dispatchesDue.getAndIncrement() > 0) {
            return;
        }
        do {
            for (List<Step> batch = takeBatch(); !batch.isEmpty(); batch = takeBatch()) {
                start(batch);
            }
        } while (dispatchesDue.decrementAndGet() > 0);
    }

    private void start(List<Step> batch) {
        Coalescer.together(() -> batch.forEach(this::start));
    }

    private void start(Step step) {
        Uni.createFrom()
                .<Void>deferred(step.work()::get)
                .subscribe()
                .with(done -> end(step, null), failure -> end(step, failure));
    }

    private void end(Step step, @Nullable Throwable failure) {
        release(step);
        step.countdown().count(failure);
        dispatch();
    }

    private synchronized void enqueue(List<Step> steps) {
        steps.forEach(step -> waiting.add(step.group(), step));
    }

    private synchronized List<Step> takeBatch() {
        boolean hasTurn = true;
        for (String group : waiting.groups()) {
            if (free > 0
                    && (!running.containsKey(group) || (hasTurn && free >= Math.min(batchSize, waiting.size(group))))) {
                List<Step> batch = waiting.remove(group, Math.min(free, batchSize));
                free -= batch.size();
                running.merge(group, batch.size(), Integer::sum);
                return batch;
            }
            hasTurn = false;
        }
        return List.of();
    }

    private synchronized void release(Step step) {
        free++;
        running.computeIfPresent(step.group(), (group, count) -> count == 1 ? null : count - 1);
    }
}
