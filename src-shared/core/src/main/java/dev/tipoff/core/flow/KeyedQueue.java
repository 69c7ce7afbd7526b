package dev.tipoff.core.flow;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Runs the work of one key in the order of its arrival, and that of different keys side by side. */
public final class KeyedQueue {

    private final Map<String, CompletableFuture<Void>> tails = new ConcurrentHashMap<>();

    public <T> Uni<T> run(String key, Supplier<Uni<T>> work) {
        return Uni.createFrom().deferred(() -> {
            CompletableFuture<Void> done = new CompletableFuture<>();
            CompletableFuture<Void> before = tails.put(key, done);
            // A new task for each turn keeps a long queue of instant work from overflowing the stack.
            Uni<Void> turn = before == null
                    ? Uni.createFrom().voidItem()
                    : Uni.createFrom().completionStage(before).emitOn(Infrastructure.getDefaultExecutor());
            return turn.chain(work::get).onTermination().invoke(() -> {
                tails.remove(key, done);
                done.complete(null);
            });
        });
    }
}
