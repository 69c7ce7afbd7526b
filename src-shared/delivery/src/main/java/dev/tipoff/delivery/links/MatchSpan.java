package dev.tipoff.delivery.links;

import dev.tipoff.core.publication.Publication;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.store.history.DigestMatches;

/** What a digest's "and 480 more" stands for: an alert's matches from one time until another. */
public record MatchSpan(DigestMatches.Section section, Publication publication) {
    public static MatchSpan of(DigestPlan plan, DigestPlan.Tally tally) {
        return new MatchSpan(
                new DigestMatches.Section(
                        plan.subscriberId(),
                        tally.alertId(),
                        tally.since(),
                        plan.window().end()),
                plan.destination().publication());
    }
}
