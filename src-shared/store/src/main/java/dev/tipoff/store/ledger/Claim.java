package dev.tipoff.store.ledger;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.messaging.records.DigestPlan;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One attempt's hold on a mail, as the ledger has it.
 *
 * @param owner the mail's own entry: the digest's, or the article's where that goes alone
 * @param at the end of the lease until the mail is sent, and then the time of that
 * @param plan what a digest holds. Only the digest's own row has it
 */
public record Claim(
        String subscriberId,
        Destination destination,
        LedgerEntry owner,
        UUID attempt,
        boolean sent,
        Instant at,
        @Nullable DigestPlan plan) {

    /** Whether its sender may still be at work. */
    public boolean isLeased(Instant now) {
        return !sent && at.isAfter(now);
    }

    /** The rows that it holds beside its own. */
    List<LedgerEntry> listed() {
        return plan == null
                ? List.of()
                : plan.articleIds().stream().map(LedgerEntry::of).toList();
    }

    Claim at(Instant time, boolean isSent) {
        return new Claim(subscriberId, destination, owner, attempt, isSent, time, plan);
    }
}
