package dev.tipoff.notifier.deadletters;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.delivery.check.SubscriberAlerts;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.publish.MatchPublisher;
import dev.tipoff.messaging.records.DeliveryRecord;
import dev.tipoff.messaging.records.ReplayHeaders;
import dev.tipoff.messaging.records.WindowEntry;
import dev.tipoff.messaging.topics.Topics;
import dev.tipoff.store.alerts.AlertStore;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;

/** Puts a dead letter back on its way. Doing so twice is harmless, as any record may come twice. */
@Singleton
class Resender {
    private final KafkaPublisher publisher;
    private final Topics topics;
    private final AlertStore alerts;
    private final MatchPublisher matches;

    Resender(KafkaPublisher publisher, Topics topics, AlertStore alerts, MatchPublisher matches) {
        this.matches = matches;
        this.publisher = publisher;
        this.topics = topics;
        this.alerts = alerts;
    }

    /**
     * @param existing the topics of the cluster
     * @throws BadInput if the letter has nothing that could be sent, or nowhere to go
     */
    Uni<Void> resend(DeadLetter letter, Set<String> existing) {
        if (letter.isTruncated()) {
            throw new BadInput("The record was too large to be kept. Publish it again, and dismiss this letter.");
        }
        if (letter.record().topic().equals(topics.newsDeadLetter())) {
            return unchanged(letter, topics.news());
        }
        String origin =
                letter.originTopic().orElseThrow(() -> new BadInput("The letter does not say where it is from."));
        if (topics.windowOf(origin).isPresent()) {
            return Each.run(DeliveryRecord.unpack(letter.value(), WindowEntry.class), 1, this::toOpenWindow);
        }
        if (!existing.contains(origin)) {
            throw new BadInput("The topic " + origin + " does not exist.");
        }
        return unchanged(letter, origin);
    }

    private Uni<Void> unchanged(DeadLetter letter, String topic) {
        return publisher.replay(
                topic,
                letter.record().key(),
                letter.value(),
                letter.origin().orElseGet(() -> ReplayHeaders.idOf(letter.record())));
    }

    /** Its own window has been drained, and may be gone. Where no alert is left, the next drain puts that on record. */
    private Uni<Void> toOpenWindow(WindowEntry entry) {
        List<String> ids = entry.alertIds();
        return SubscriberAlerts.load(alerts, entry.subscriberId(), ids)
                .map(own -> own.active(ids).stream()
                        .findFirst()
                        .map(Alert::schedule)
                        .orElse(Schedule.hourly(ZoneOffset.UTC)))
                .chain(schedule -> matches.toOpenWindow(schedule, entry));
    }
}
