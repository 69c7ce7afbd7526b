package dev.tipoff.delivery.pipeline;

import static dev.tipoff.delivery.pipeline.AttemptState.at;
import static dev.tipoff.delivery.pipeline.AttemptState.when;

import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.Pause;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.delivery.channel.Channels;
import dev.tipoff.delivery.channel.OutgoingMessage;
import dev.tipoff.delivery.channel.SendResult;
import dev.tipoff.delivery.channel.Turn;
import dev.tipoff.delivery.check.CheckResult;
import dev.tipoff.delivery.check.OutcomeRecorder;
import dev.tipoff.delivery.digest.DigestCheck;
import dev.tipoff.delivery.digest.WindowMatches;
import dev.tipoff.delivery.erasure.Erasures;
import dev.tipoff.delivery.immediate.ImmediateCheck;
import dev.tipoff.delivery.pipeline.AttemptState.Answered;
import dev.tipoff.delivery.pipeline.AttemptState.Blocked;
import dev.tipoff.delivery.pipeline.AttemptState.Checked;
import dev.tipoff.delivery.pipeline.AttemptState.Claimed;
import dev.tipoff.delivery.pipeline.AttemptState.Done;
import dev.tipoff.delivery.pipeline.AttemptState.StartOver;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.records.DeliveryTask;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeSubject;
import dev.tipoff.store.ledger.Claim;
import dev.tipoff.store.ledger.Ledger;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The second half of an article's way, from a match to the relay. {@code NewsPipeline} is the first.
 *
 * <p>A notifier calls this for each record of {@code immediate}, {@code webhooks} and their retry topics, and a drain
 * for each digest of an ended window. Outages of the stores are waited out. On completion the message is sent, on
 * record as not to be sent, or on a retry topic, and only then does the caller acknowledge its Kafka record.
 */
@Singleton
public class DeliveryPipeline {
    public enum Result {
        SENT,
        /** It was sent before, has nothing to say, or is on record as held back or failed. */
        NOT_SENT,
        /** It is on a retry topic. */
        POSTPONED,
        /** It is on a retry topic, because the relay takes no mail at all, or did not answer. */
        RELAY_DOWN
    }

    /** A message that waited longer than this for its turn is checked again: its reader may have unsubscribed since. */
    private static final Duration FRESH = Duration.ofSeconds(2);

    private static final Duration AFTER_LOST_CLAIM = Duration.ofMillis(20);

    /** After this many tries at an unavailable relay, a mail makes room: it may be the one that the relay fails on. */
    private static final int TRIES_IN_PLACE = 12;

    /** In an outage the wait between attempts stops growing here, so that mail goes soon after its end. */
    private static final int LONGEST_OUTAGE_STEP = 4;

    private final ImmediateCheck immediate;
    private final DigestCheck digests;
    private final Channels channels;
    private final SendGuard guard;
    private final Ledger ledger;
    private final OutcomeRecorder recorder;
    private final Erasures erasures;
    private final KafkaPublisher publisher;
    private final RetrySettings retry;
    private final Clock clock;

    DeliveryPipeline(
            ImmediateCheck immediate,
            DigestCheck digests,
            Channels channels,
            SendGuard guard,
            Ledger ledger,
            OutcomeRecorder recorder,
            Erasures erasures,
            KafkaPublisher publisher,
            RetrySettings retry,
            Clock clock) {
        this.immediate = immediate;
        this.digests = digests;
        this.channels = channels;
        this.guard = guard;
        this.ledger = ledger;
        this.recorder = recorder;
        this.erasures = erasures;
        this.publisher = publisher;
        this.retry = retry;
        this.clock = clock;
    }

    /**
     * Delivers a match, or a digest that was planned before.
     *
     * @param refusals how often the other side has refused it so far
     */
    public Uni<Result> deliver(DeliveryTask task, int refusals) {
        Supplier<Uni<CheckResult>> check =
                task instanceof Match match ? () -> immediate.check(match) : () -> digests.check((DigestPlan) task);
        return erasures.around(task.subscriberId(), run(new Attempt(check, refusals)));
    }

    /** Delivers one digest of an ended window. */
    public Uni<Result> deliver(WindowMatches matches) {
        Attempt first = new Attempt(() -> digests.check(matches), 0);
        boolean sendHere = channels.of(matches.id().destination()).isSentByDrains();
        return erasures.around(matches.id().subscriberId(), sendHere ? run(first) : queueForNotifier(first));
    }

    /** A step runs only if the one before it reached the state that it names. Any other state passes on to the end. */
    private Uni<Result> run(Attempt attempt) {
        return guard.pass()
                .chain(() -> check(attempt))
                .chain(when(Checked.class, this::waitForTurn))
                .chain(when(Checked.class, this::stopIfHeld))
                .chain(when(Checked.class, this::claim))
                .chain(when(Claimed.class, this::send))
                .eventually(attempt::endTurn)
                .chain(when(Answered.class, this::record))
                .chain(state -> finish(attempt, state, this::run));
    }

    /** Fixes a digest's content with a claim whose lease is over, so that a notifier can take it over at once. */
    private Uni<Result> queueForNotifier(Attempt attempt) {
        return check(attempt)
                .chain(when(Checked.class, this::claimForNotifier))
                .chain(state -> finish(attempt, state, this::queueForNotifier));
    }

    /** Reads the ledger, the subscriber, the alerts and the articles as they are now, and renders the message. */
    private Uni<AttemptState> check(Attempt attempt) {
        return retrying(attempt::check).map(result -> AttemptState.after(attempt, result));
    }

    /** Waits for a connection and for the send rate. */
    private Uni<AttemptState> waitForTurn(Checked checked) {
        Instant staleAt = clock.instant().plus(FRESH);
        OutgoingMessage message = checked.message();
        Uni<Optional<Turn>> turn = checked.ready().lapsed() == null
                ? message.awaitTurn().map(Optional::of)
                : message.awaitRepeatTurn(retry.firstDelay());
        return turn.chain(given -> {
            if (given.isEmpty()) {
                return at(new Blocked(checked.ready().task(), clock.instant().plus(retry.firstDelay())));
            }
            checked.attempt().hold(given.get());
            return clock.instant().isAfter(staleAt) ? check(checked.attempt()) : at(checked);
        });
    }

    /** A message that meets a hold gives its turn back and starts over, so it is checked again when the hold ends. */
    private Uni<AttemptState> stopIfHeld(Checked checked) {
        return guard.isOpen().map(open -> open ? checked : startOver(checked));
    }

    /** Takes the ledger's row with a conditional write, under a lease that is longer than a send can take. */
    private Uni<AttemptState> claim(Checked checked) {
        Duration lease = checked.message().timeout().multipliedBy(3).dividedBy(2);
        Claim claim = checked.ready().claimUntil(clock.instant().plus(lease));
        return write(claim, checked).map(ours -> ours ? new Claimed(checked, claim) : startOver(checked));
    }

    private Uni<AttemptState> claimForNotifier(Checked checked) {
        return write(checked.ready().claimUntil(Instant.EPOCH), checked)
                .map(ours -> ours ? new Blocked(checked.ready().task(), Instant.EPOCH) : startOver(checked));
    }

    /** Has the message's channel send it: mail to the SMTP relay, a webhook's call to its URL. */
    private Uni<AttemptState> send(Claimed claimed) {
        OutgoingMessage message = claimed.checked().message();
        if (clock.instant().plus(message.timeout()).isAfter(claimed.claim().at())) {
            // Claiming took so long that the send could outlast the lease.
            return endLease(claimed.claim()).replaceWith(startOver(claimed.checked()));
        }
        Uni<SendResult> sent = claimed.checked().attempt().refusals() > 0 ? message.sendAfterRefusal() : message.send();
        return sent.map(result -> new Answered(claimed.checked(), claimed.claim(), result));
    }

    /** Writes the answer to the ledger and the history, and queues a retry where one is due. */
    private Uni<AttemptState> record(Answered answered) {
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
                        ? endLease(answered.claim()).replaceWith(new StartOver(attempt.nextTry(), Duration.ZERO))
                        : postpone(answered, refusals).replaceWith(new Done(Result.RELAY_DOWN));
            default ->
                refusals + 1 < retry.attempts()
                        ? postpone(answered, refusals + 1).replaceWith(new Done(Result.POSTPONED))
                        : giveUp(answered);
        };
    }

    private Uni<Result> finish(Attempt attempt, AttemptState last, Function<Attempt, Uni<Result>> again) {
        if (last instanceof StartOver restart) {
            return Pause.of(restart.pause()).replaceWith(restart.attempt()).chain(again::apply);
        }
        if (last instanceof Blocked blocked) {
            return retrying(() -> publisher.retry(blocked.task(), blocked.until(), attempt.refusals()))
                    .replaceWith(Result.POSTPONED);
        }
        return Uni.createFrom().item(((Done) last).result());
    }

    private Uni<AttemptState> recordSent(Answered answered) {
        Instant now = clock.instant();
        return retrying(() -> ledger.markSent(answered.claim(), now))
                .chain(() -> recorder.sent(answered.task(), now))
                .replaceWith(new Done(Result.SENT));
    }

    private Uni<AttemptState> recordFailure(Answered answered, Outcome outcome) {
        OutcomeSubject subject = OutcomeSubject.of(answered.task());
        return retrying(() -> recorder.drop(
                        answered.claim(), outcome, subject, answered.result().detail()))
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
        return endLease(answered.claim())
                .chain(() -> retrying(
                        () -> recorder.note(result.outcome(), OutcomeSubject.of(answered.task()), result.detail())))
                .chain(() -> retrying(
                        () -> publisher.retry(answered.task(), clock.instant().plus(wait), refusals)));
    }

    private Uni<Boolean> write(Claim claim, Checked checked) {
        return retrying(() -> ledger.claim(claim, checked.ready().lapsed()));
    }

    private Uni<Void> endLease(Claim claim) {
        return retrying(() -> ledger.endLease(claim));
    }

    private static AttemptState startOver(Checked checked) {
        return new StartOver(checked.attempt(), AFTER_LOST_CLAIM);
    }

    private static <T> Uni<T> retrying(Supplier<Uni<T>> step) {
        return RetryPolicy.STANDARD.with(step);
    }
}
