package dev.tipoff.store.cassandra;

import dev.tipoff.core.flow.Coalescer;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.function.Supplier;

/** A condition that many requests depend on. Its success holds for a second, and its failure for nobody else. */
public final class RecentSuccess {

    private static final long HOLDS_NANOS = Duration.ofSeconds(1).toNanos();

    private final Coalescer<Boolean, Boolean> checks;
    private volatile long heldAt = System.nanoTime() - HOLDS_NANOS;

    public RecentSuccess(Supplier<Uni<Void>> check) {
        this.checks = new Coalescer<>(
                1,
                Integer.MAX_VALUE,
                any -> "",
                batch -> (holds() ? Uni.createFrom().voidItem() : check.get().invoke(() -> heldAt = System.nanoTime()))
                        .replaceWith(batch));
    }

    public Uni<Void> require() {
        return Uni.createFrom()
                .deferred(() ->
                        holds() ? Uni.createFrom().voidItem() : checks.ask(true).replaceWithVoid());
    }

    private boolean holds() {
        return System.nanoTime() - heldAt < HOLDS_NANOS;
    }
}
