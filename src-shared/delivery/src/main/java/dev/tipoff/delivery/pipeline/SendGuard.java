package dev.tipoff.delivery.pipeline;

import dev.tipoff.core.flow.AbandonedOnShutdown;
import dev.tipoff.core.flow.InFlightWork;
import dev.tipoff.core.flow.Pause;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.store.hold.Hold;
import io.quarkus.runtime.ShutdownEvent;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What every send passes just before its claim. It is shut during a {@link Hold}, and late in a shutdown. */
@Singleton
public class SendGuard {
    private static final Duration LOOK_EVERY = Duration.ofMillis(500);

    /** Half of the time that {@link InFlightWork} gives, so the last send to begin has the other half to end. */
    private static final Duration LAST_SEND_AFTER = Duration.ofSeconds(10);

    private final Uni<Optional<Hold.State>> hold;
    private final Clock clock;
    private volatile @Nullable Instant shutsAt;

    SendGuard(Hold hold, Clock clock) {
        this.hold = RetryPolicy.STANDARD.with(hold::state).memoize().forFixedDuration(LOOK_EVERY);
        this.clock = clock;
    }

    public Uni<Boolean> isOpen() {
        return hold.map(state -> {
            Instant limit = shutsAt;
            return state.isEmpty() && (limit == null || clock.instant().isBefore(limit));
        });
    }

    /** Waits for the end of a hold. In a shutdown it does not wait, and fails with {@link AbandonedOnShutdown}. */
    public Uni<Void> pass() {
        return isOpen().chain(open -> open
                ? Uni.createFrom().voidItem()
                : until(this::isOpenOrAbandon, Boolean::booleanValue).replaceWithVoid());
    }

    /** Completes when there is a hold. */
    public Uni<Hold.State> nextHold() {
        return until(() -> hold, Optional::isPresent).map(Optional::orElseThrow);
    }

    /** For good: whatever has not been claimed by now is abandoned. */
    public void shut() {
        shutsAt = Instant.MIN;
    }

    void shutSoon(@Observes @Priority(1) ShutdownEvent event) {
        if (shutsAt == null) {
            shutsAt = clock.instant().plus(LAST_SEND_AFTER);
        }
    }

    private Uni<Boolean> isOpenOrAbandon() {
        return isOpen().invoke(open -> {
            if (!open && shutsAt != null) {
                throw new AbandonedOnShutdown();
            }
        });
    }

    private static <T> Uni<T> until(Supplier<Uni<T>> look, Predicate<T> wanted) {
        return Uni.createFrom()
                .<T>deferred(look::get)
                .call(seen -> Pause.of(wanted.test(seen) ? Duration.ZERO : LOOK_EVERY))
                .repeat()
                .whilst(wanted.negate())
                .collect()
                .last();
    }
}
