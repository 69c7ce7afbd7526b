package dev.tipoff.core.flow;

import dev.tipoff.core.input.BadInput;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The one way to try work again. Start from {@link #STANDARD}, or from {@link #times} and say what is worth a retry.
 *
 * @param retries how many further tries the work gets. An outage that is waited out uses none of them
 * @param retried the failures that use up a retry
 * @param waitedOut the outages that are tried again for as long as they last
 */
public record RetryPolicy(Backoff backoff, int retries, Predicate<Throwable> retried, Predicate<Outage> waitedOut) {
    /** Waits out any outage, tries a few times after an unexplained fault, and never after {@link BadInput}. */
    public static final RetryPolicy STANDARD = times(5, new Backoff(Duration.ofMillis(250), Duration.ofSeconds(5)))
            .on(failure -> !(failure instanceof BadInput))
            .waitingOut(outage -> true);

    /** It retries no failure until {@link #on} or {@link #waitingOut} names some. */
    public static RetryPolicy times(int retries, Backoff backoff) {
        return new RetryPolicy(backoff, retries, failure -> false, outage -> false);
    }

    public RetryPolicy on(Predicate<Throwable> failures) {
        return new RetryPolicy(backoff, retries, failures, waitedOut);
    }

    public RetryPolicy waitingOut(Predicate<Outage> outages) {
        return new RetryPolicy(backoff, retries, retried, outages);
    }

    /** The work is asked for anew on each try, and must be safe to repeat. */
    public <T> Uni<T> with(Supplier<Uni<T>> work) {
        return Uni.createFrom().<T>deferred(work::get).onFailure().recoverWithUni(first -> again(work, first));
    }

    /** For work whose result says that it needs another try. Gives the last result once the retries are used up. */
    public <T> Uni<T> repeatWhile(Predicate<T> unfinished, Supplier<Uni<T>> work) {
        return repeatWhile(unfinished, work, 1);
    }

    private <T> Uni<T> repeatWhile(Predicate<T> unfinished, Supplier<Uni<T>> work, int tries) {
        return with(work)
                .chain(result -> tries <= retries && unfinished.test(result)
                        ? Pause.of(backoff.after(tries)).chain(() -> repeatWhile(unfinished, work, tries + 1))
                        : Uni.createFrom().item(result));
    }

    /** Set up only after a failure, since nearly all work succeeds at once. */
    private <T> Uni<T> again(Supplier<Uni<T>> work, Throwable first) {
        AtomicInteger failures = new AtomicInteger();
        AtomicInteger retriesUsed = new AtomicInteger();
        return Uni.createFrom()
                .<T>deferred(() -> failures.get() == 0 ? Uni.createFrom().failure(first) : work.get())
                .onFailure()
                .call(failure -> {
                    if (failure instanceof Outage outage && waitedOut.test(outage)) {
                        OutageLog.report(outage);
                    } else if (!retried.test(failure) || retriesUsed.incrementAndGet() > retries) {
                        failures.set(-1);
                        return Uni.createFrom().voidItem();
                    }
                    return Pause.of(backoff.after(failures.incrementAndGet()));
                })
                .onFailure(failure -> failures.get() > 0)
                .retry()
                .indefinitely();
    }
}
