package dev.tipoff.delivery.check;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.delivery.channel.Channels;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.records.DeliveryTask;
import dev.tipoff.messaging.records.NotifiedEvent;
import dev.tipoff.store.history.History;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeCounts;
import dev.tipoff.store.history.OutcomeSubject;
import dev.tipoff.store.ledger.Claim;
import dev.tipoff.store.ledger.SentMails;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Puts each outcome on record: in the history, in the metrics and, for a sent mail, in the ledger and on {@code seen}. */
@Singleton
public class OutcomeRecorder {
    private record Series(Outcome outcome, Frequency frequency, Destination.Kind destination) {}

    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

    private final History history;
    private final OutcomeCounts counts;
    private final Channels channels;
    private final SentMails sentMails;
    private final KafkaPublisher publisher;
    private final Clock clock;
    private final MeterRegistry metrics;
    private final Map<Series, Counter> deliveries = new ConcurrentHashMap<>();

    OutcomeRecorder(
            History history,
            OutcomeCounts counts,
            Channels channels,
            SentMails sentMails,
            KafkaPublisher publisher,
            Clock clock,
            MeterRegistry metrics) {
        this.history = history;
        this.counts = counts;
        this.channels = channels;
        this.sentMails = sentMails;
        this.publisher = publisher;
        this.clock = clock;
        this.metrics = metrics;
    }

    /** For any outcome but a send. */
    public Uni<Void> note(Outcome outcome, OutcomeSubject subject, String detail) {
        return history.record(clock.instant(), outcome, subject, detail).invoke(() -> {
            count(outcome, subject);
            counts.count(OutcomeCounts.Kind.ofUnsent(outcome));
        });
    }

    Uni<Void> confirm(Effect.Confirm confirm) {
        Claim sent = confirm.sent();
        OutcomeSubject subject = confirm.subject();
        metrics.counter("tipoff.repeats.avoided").increment();
        // A later edit leaves that to the record which the mail was sent for: it is acknowledged only once all is
        // written.
        return confirm.matchedAt().isAfter(sent.at().plus(CLOCK_SKEW))
                ? Uni.createFrom().voidItem()
                : history.recordIfMissing(sent.at(), subject).chain(() -> announce(subject, sent.at()));
    }

    /** @param limited whether it counts towards the burst limit */
    public Uni<Void> sent(DeliveryTask task, Claim claim, boolean limited) {
        Instant at = clock.instant();
        OutcomeSubject subject = OutcomeSubject.of(task);
        return RetryPolicy.STANDARD
                .with(() -> sentMails.record(claim, subject, at, limited))
                .invoke(() -> {
                    channels.of(task.destination()).countSent(task, at);
                    count(Outcome.SENT, subject);
                })
                .chain(() -> RetryPolicy.STANDARD.with(() -> announce(subject, at)));
    }

    private Uni<Void> announce(OutcomeSubject subject, Instant sentAt) {
        return publisher.seen(NotifiedEvent.of(subject.subscriberId(), subject.articleIds(), sentAt));
    }

    private void count(Outcome outcome, OutcomeSubject subject) {
        deliveries
                .computeIfAbsent(
                        new Series(
                                outcome,
                                subject.frequency(),
                                subject.destination().kind()),
                        series -> metrics.counter(
                                "tipoff.deliveries",
                                "status",
                                outcome.status(),
                                "reason",
                                outcome.reason(),
                                "frequency",
                                series.frequency().label(),
                                "destination",
                                series.destination().label()))
                .increment();
    }
}
