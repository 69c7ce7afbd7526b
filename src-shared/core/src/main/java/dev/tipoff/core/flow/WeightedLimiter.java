package dev.tipoff.core.flow;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Lets work run side by side while its costs fit a total. The rest waits, in the order in which it asked. */
public final class WeightedLimiter {

    private record Waiting(int cost, CompletableFuture<Boolean> turn) {}

    private final int total;
    private final Queue<Waiting> waiting = new ArrayDeque<>();
    private int spent;

    public WeightedLimiter(int total) {
        this.total = total;
    }

    /** Work that costs more than the total runs alone. */
    public <T> Uni<T> run(int cost, Supplier<Uni<T>> work) {
        return Uni.createFrom().deferred(() -> {
            Waiting mine = new Waiting(Math.min(cost, total), new CompletableFuture<>());
            enter(mine);
            // A new task for each turn keeps the work out of the lock, and a long queue from overflowing the stack.
            Uni<Boolean> turn = mine.turn().isDone()
                    ? Uni.createFrom().item(true)
                    : Uni.createFrom().completionStage(mine.turn()).emitOn(Infrastructure.getDefaultExecutor());
            return turn.chain(work::get).onTermination().invoke(() -> leave(mine));
        });
    }

    private synchronized void enter(Waiting entrant) {
        waiting.add(entrant);
        admit();
    }

    private synchronized void leave(Waiting leaver) {
        if (!waiting.remove(leaver)) {
            spent -= leaver.cost();
        }
        admit();
    }

    private void admit() {
        while (!waiting.isEmpty() && spent + waiting.element().cost() <= total) {
            Waiting next = waiting.remove();
            spent += next.cost();
            next.turn().complete(true);
        }
    }
}
