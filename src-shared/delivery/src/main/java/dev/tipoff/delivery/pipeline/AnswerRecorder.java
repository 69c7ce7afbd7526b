package dev.tipoff.delivery.pipeline;

import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.delivery.channel.SendResult;
import dev.tipoff.delivery.check.OutcomeRecorder;
import dev.tipoff.delivery.immediate.BurstLimit;
import dev.tipoff.delivery.pipeline.AttemptState.Answered;
import dev.tipoff.delivery.pipeline.AttemptState.Done;
import dev.tipoff.delivery.pipeline.AttemptState.StartOver;
import dev.tipoff.delivery.pipeline.DeliveryPipeline.Result;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeSubject;
import dev.tipoff.store.ledger.Ledger;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** The last step of the {@link DeliveryPipeline}: what follows from the answer to a send. */
@Singleton
class AnswerRecorder {
    /** After this many tries at an unavailable relay, a mail makes room: it may be the one that the relay fails on. */
    private static final int TRIES_IN_PLACE = 12;

    /** In an outage the wait between attempts stops growing here, so that mail goes soon after its end. */
    private static final int LONGEST_OUTAGE_STEP = 4;

    private final Ledger ledger;
    private final OutcomeRecorder recorder;
    private final BurstLimit burstLimit;
    private final KafkaPublisher publisher;
    private final RetrySettings retry;
    private final Clock clock;

    AnswerRecorder(
            Ledger ledger,
            OutcomeRecorder recorder,
            BurstLimit burstLimit,
            KafkaPublisher publisher,
            RetrySettings retry,
            Clock clock) {
        this.ledger = ledger;
        this.recorder = recorder;
        this.burstLimit = burstLimit;
        this.publisher = publisher;
        this.retry = retry;
        this.clock = clock;
    }

    /** Writes the answer to the ledger and the history, and queues a retry where one is due. */
    Uni<AttemptState> record(Answered answered) {
        Attempt attempt = answered.checked().attempt();
        int refusals = attempt.refusals();
        if (answered.result().uncountedFailures() > 0) {
            boolean down = answered.result().outcome() == Outcome.RELAY_UNAVAILABLE;
            return postpone(answered, refusals).replaceWith(new Done(down ? Result.RELAY_DOWN : Result.POSTPONED));
        }
        return switch (answered.result().outcome()) {
            case SENT -> recordSent(answered);
            case ADDRESS_REFUSED, WEBHOOK_GONE ->
                recordFailure(answered, answered.result().outcome());
            case RETRIES_USED_UP -> giveUp(answered);
            case RELAY_UNAVAILABLE ->
                attempt.tries() < TRIES_IN_PLACE
                        ? endLease(answered).replaceWith(new StartOver(attempt.nextTry(), Duration.ZERO))
                        : postpone(answered, refusals).replaceWith(new Done(Result.RELAY_DOWN));
            default ->
                refusals + 1 < retry.attempts()
                        ? postpone(answered, refusals + 1).replaceWith(new Done(Result.POSTPONED))
                        : giveUp(answered);
        };
    }

    private Uni<AttemptState> recordSent(Answered answered) {
        return recorder.sent(answered.task(), answered.claim(), burstLimit.appliesTo(answered.task()))
                .replaceWith(new Done(Result.SENT));
    }

    private Uni<AttemptState> recordFailure(Answered answered, Outcome outcome) {
        OutcomeSubject subject = OutcomeSubject.of(answered.task());
        return retrying(() -> recorder.note(outcome, subject, answered.result().detail()))
                .chain(() -> retrying(() -> ledger.release(answered.claim())))
                .replaceWith(new Done(Result.NOT_SENT));
    }

    /** Makes the task a dead letter. */
    private Uni<AttemptState> giveUp(Answered answered) {
        return retrying(() ->
                        publisher.giveUp(answered.task(), answered.result().detail()))
                .chain(() -> recordFailure(answered, Outcome.RETRIES_USED_UP));
    }

    private Uni<Void> postpone(Answered answered, int refusals) {
        SendResult result = answered.result();
        Duration asked = Collections.min(List.of(result.retryAfter(), retry.maxDelay()));
        int failures = result.uncountedFailures() > 0
                ? Math.min(result.uncountedFailures(), LONGEST_OUTAGE_STEP)
                : Math.max(1, refusals);
        Duration backoff = new Backoff(retry.firstDelay(), retry.maxDelay()).after(failures);
        Duration wait = Collections.max(List.of(asked, backoff));
        return endLease(answered)
                .chain(() -> retrying(
                        () -> recorder.note(result.outcome(), OutcomeSubject.of(answered.task()), result.detail())))
                .chain(() -> retrying(
                        () -> publisher.retry(answered.task(), clock.instant().plus(wait), refusals)));
    }

    /** The next attempt passes the burst limit, so the first one counts towards it. */
    private Uni<Void> endLease(Answered answered) {
        boolean counts = answered.checked().ready().lapsed() == null && burstLimit.appliesTo(answered.task());
        return retrying(() -> ledger.endLease(answered.claim())
                .call(() -> counts
                        ? burstLimit.count(answered.claim())
                        : Uni.createFrom().voidItem()));
    }

    private static <T> Uni<T> retrying(Supplier<Uni<T>> step) {
        return RetryPolicy.STANDARD.with(step);
    }
}
