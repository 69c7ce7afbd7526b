package dev.tipoff.core.flow;

import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Keeps track of the work in flight, so that a shutdown can let it finish and start no more. */
public final class InFlightWork {

    /** Within the 30 seconds that Kubernetes gives a pod by default. */
    private static final Duration GRACE_PERIOD = Duration.ofSeconds(20);

    private final Map<Long, CompletableFuture<Void>> running = new ConcurrentHashMap<>();
    private final AtomicLong started = new AtomicLong();
    private volatile boolean stopping;

    /** Once a shutdown has begun, the work is not started and the result never comes. Nor does that of
     * {@link AbandonedOnShutdown} work, whose failure would cancel the sends beside it. */
    public <T> Uni<T> run(Supplier<Uni<T>> work) {
        return Uni.createFrom().deferred(() -> {
            if (stopping) {
                return Uni.createFrom().nothing();
            }
            CompletableFuture<Void> done = new CompletableFuture<>();
            long number = started.incrementAndGet();
            running.put(number, done);
            return Uni.createFrom()
                    .<T>deferred(work::get)
                    .onTermination()
                    .invoke(() -> {
                        running.remove(number);
                        done.complete(null);
                    })
                    .onFailure(AbandonedOnShutdown.class)
                    .recoverWithUni(Uni.createFrom().nothing());
        });
    }

    public boolean isStopping() {
        return stopping;
    }

    /** Blocks until the work in flight is done, or has had its time. */
    public void finish() {
        stopping = true;
        CompletableFuture.allOf(running.values().toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, GRACE_PERIOD.toSeconds(), TimeUnit.SECONDS)
                .join();
    }
}
