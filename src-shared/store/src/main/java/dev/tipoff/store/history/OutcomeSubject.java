package dev.tipoff.store.history;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.messaging.records.DeliveryTask;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.Match;
import java.util.List;

/** The matches that an outcome is about: those of one mail, or those that were left out of one. */
public record OutcomeSubject(
        String subscriberId,
        Frequency frequency,
        List<String> articleIds,
        List<String> alertIds,
        Destination destination) {

    public static OutcomeSubject of(DeliveryTask task) {
        if (task instanceof DigestPlan plan) {
            return new OutcomeSubject(
                    plan.subscriberId(),
                    plan.window().frequency(),
                    plan.articleIds(),
                    plan.alertIds(),
                    plan.destination());
        }
        Match match = (Match) task;
        return new OutcomeSubject(
                match.subscriberId(),
                Frequency.IMMEDIATE,
                List.of(match.articleId()),
                match.alertIds(),
                match.destination());
    }
}
