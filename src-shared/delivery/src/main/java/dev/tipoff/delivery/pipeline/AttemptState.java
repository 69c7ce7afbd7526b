package dev.tipoff.delivery.pipeline;

import dev.tipoff.delivery.channel.OutgoingMessage;
import dev.tipoff.delivery.channel.SendResult;
import dev.tipoff.delivery.check.CheckResult;
import dev.tipoff.delivery.check.Effect;
import dev.tipoff.messaging.records.DeliveryTask;
import dev.tipoff.store.ledger.Claim;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** How far an {@link Attempt} has come. The last three end it. */
sealed interface AttemptState {
    record Checked(Attempt attempt, CheckResult.Ready ready, List<Effect> effects) implements AttemptState {
        OutgoingMessage message() {
            return ready.message();
        }
    }

    record Claimed(Checked checked, Claim claim) implements AttemptState {}

    record Answered(Checked checked, Claim claim, SendResult result) implements AttemptState {
        DeliveryTask task() {
            return checked.ready().task();
        }
    }

    /** The task goes to a retry topic, and that counts as no refusal. */
    record Blocked(DeliveryTask task, Instant until) implements AttemptState {}

    record StartOver(Attempt attempt, Duration pause) implements AttemptState {}

    record Done(DeliveryPipeline.Result result) implements AttemptState {}

    static AttemptState withoutMessage(CheckResult result) {
        return result instanceof CheckResult.Blocked blocked
                ? new Blocked(blocked.task(), blocked.until())
                : new Done(DeliveryPipeline.Result.NOT_SENT);
    }

    static Uni<AttemptState> at(AttemptState state) {
        return Uni.createFrom().item(state);
    }

    /** A step for one state, which leaves any other as it is. */
    static <S extends AttemptState> Function<AttemptState, Uni<? extends AttemptState>> when(
            Class<S> type, Function<S, Uni<AttemptState>> step) {
        return state -> type.isInstance(state) ? step.apply(type.cast(state)) : at(state);
    }
}
