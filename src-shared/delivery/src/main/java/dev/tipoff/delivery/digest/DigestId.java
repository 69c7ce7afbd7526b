package dev.tipoff.delivery.digest;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.messaging.records.WindowEntry;
import dev.tipoff.store.history.OutcomeSubject;
import java.util.List;

/** Names one digest. */
public record DigestId(String subscriberId, Destination destination, Window window) {

    static DigestId of(DigestPlan plan) {
        return new DigestId(plan.subscriberId(), plan.destination(), plan.window());
    }

    OutcomeSubject subject(List<? extends WindowEntry> entries) {
        return new OutcomeSubject(
                subscriberId,
                window.frequency(),
                entries.stream()
                        .filter(Match.class::isInstance)
                        .map(entry -> ((Match) entry).articleId())
                        .distinct()
                        .toList(),
                entries.stream()
                        .flatMap(entry -> entry.alertIds().stream())
                        .distinct()
                        .toList(),
                destination);
    }
}
