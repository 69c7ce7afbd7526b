package dev.tipoff.delivery.pipeline;

import static java.util.Objects.requireNonNull;

import dev.tipoff.delivery.channel.Turn;
import dev.tipoff.delivery.check.CheckResult;
import io.smallrye.mutiny.Uni;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** One pass of a task through the {@link DeliveryPipeline}. */
final class Attempt {
    private final Supplier<Uni<CheckResult>> check;
    private final int refusals;
    private final int tries;
    private final AtomicReference<Turn> turn = new AtomicReference<>(Turn.FREE);

    Attempt(Supplier<Uni<CheckResult>> check, int refusals) {
        this(check, refusals, 1);
    }

    private Attempt(Supplier<Uni<CheckResult>> check, int refusals, int tries) {
        this.check = check;
        this.refusals = refusals;
        this.tries = tries;
    }

    Uni<CheckResult> check() {
        return check.get();
    }

    /** How often the other side has refused the message. An outage is no refusal. */
    int refusals() {
        return refusals;
    }

    /** How often it has been offered to an unavailable relay since it was read from its topic, with this time. */
    int tries() {
        return tries;
    }

    Attempt nextTry() {
        return new Attempt(check, refusals, tries + 1);
    }

    void hold(Turn given) {
        turn.set(given);
    }

    void endTurn() {
        requireNonNull(turn.getAndSet(Turn.FREE)).end();
    }
}
