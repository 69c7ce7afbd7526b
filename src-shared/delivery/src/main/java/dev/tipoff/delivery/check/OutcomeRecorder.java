package dev.tipoff.delivery.check;

import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.delivery.channel.Channels;
import dev.tipoff.delivery.channel.Recipient;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.records.DeliveryTask;
import dev.tipoff.messaging.records.NotifiedEvent;
import dev.tipoff.store.history.History;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeCounts;
import dev.tipoff.store.history.OutcomeSubject;
import dev.tipoff.store.ledger.Claim;
import dev.tipoff.store.ledger.Ledger;
import dev.tipoff.store.seen.SeenSet;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Puts each outcome on record: in the history, in the metrics and, for a sent mail, on {@code seen}. */
@Singleton
public class OutcomeRecorder {

    private final History history;
    private final OutcomeCounts counts;
    private final Channels channels;
    private final Ledger ledger;
    private final KafkaPublisher publisher;
    private final Clock clock;
    private final MeterRegistry metrics;

    OutcomeRecorder(
            History history,
            OutcomeCounts counts,
            Channels channels,
            Ledger ledger,
            KafkaPublisher publisher,
            Clock clock,
            MeterRegistry metrics) {
        this.history = history;
        this.counts = counts;
        this.channels = channels;
        this.ledger = ledger;
        this.publisher = publisher;
        this.clock = clock;
        this.metrics = metrics;
    }

    /** For any outcome but a send. */
    public Uni<Void> note(Outcome outcome, OutcomeSubject subject, String detail) {
        return note(clock.instant(), outcome, subject, detail)
                .invoke(() -> counts.count(OutcomeCounts.Kind.ofUnsent(outcome)));
    }

    /** Lets go of what an earlier attempt claimed, if one did, and records why the mail is not sent after all. */
    public Uni<CheckResult> drop(@Nullable Claim lapsed, Outcome outcome, OutcomeSubject subject, String detail) {
        return note(outcome, subject, detail).chain(() -> forget(lapsed));
    }

    /** @throws BadInput for a subscriber who is unknown and was never erased, which makes the task a dead letter */
    public Uni<CheckResult> dropFor(
            Recipient unreachable, SeenSet seen, @Nullable Claim lapsed, OutcomeSubject subject) {
        if (unreachable instanceof Recipient.Barred barred) {
            return drop(lapsed, barred.outcome(), subject, barred.detail());
        }
        if (seen.erased().equals(Instant.EPOCH)) {
            throw new BadInput(
                    "Cassandra has no address for this subscriber. Restore or import it, and replay this letter.");
        }
        return forget(lapsed);
    }

    public Uni<CheckResult> forget(@Nullable Claim lapsed) {
        return (lapsed == null ? Uni.createFrom().voidItem() : ledger.release(lapsed)).replaceWith(CheckResult.SETTLED);
    }

    /** For a mail that an earlier attempt sent. Its sender may have died before it had told anybody but the ledger. */
    public Uni<CheckResult> confirm(Claim sent, OutcomeSubject subject) {
        metrics.counter("tipoff.repeats.avoided").increment();
        return history.recordIfMissing(sent.at(), subject)
                .chain(() -> publisher.seen(NotifiedEvent.of(subject.subscriberId(), subject.articleIds(), sent.at())))
                .replaceWith(CheckResult.SETTLED);
    }

    public Uni<Void> sent(DeliveryTask task, Instant at) {
        channels.of(task.destination()).countSent(task, at);
        OutcomeSubject subject = OutcomeSubject.of(task);
        return Uni.combine()
                .all()
                .unis(
                        RetryPolicy.STANDARD.with(() -> note(at, Outcome.SENT, subject, "")),
                        RetryPolicy.STANDARD.with(() ->
                                publisher.seen(NotifiedEvent.of(subject.subscriberId(), subject.articleIds(), at))))
                .discardItems();
    }

    private Uni<Void> note(Instant at, Outcome outcome, OutcomeSubject subject, String detail) {
        return history.record(at, outcome, subject, detail)
                .invoke(() -> metrics.counter(
                                "tipoff.deliveries",
                                "status",
                                outcome.status(),
                                "reason",
                                outcome.reason(),
                                "frequency",
                                subject.frequency().label(),
                                "destination",
                                subject.destination().kind().label())
                        .increment());
    }
}
