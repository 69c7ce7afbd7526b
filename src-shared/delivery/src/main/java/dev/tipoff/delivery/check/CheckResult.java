package dev.tipoff.delivery.check;

import dev.tipoff.core.story.Story;
import dev.tipoff.delivery.channel.OutgoingMessage;
import dev.tipoff.messaging.records.DeliveryTask;
import dev.tipoff.store.ledger.Claim;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What came of checking a task against the ledger, the subscriber, the alerts and the articles as they are now. */
public sealed interface CheckResult {
    /** Nothing is to be sent from here. */
    record Settled() implements CheckResult {}

    /** Another attempt holds the claim. The task comes back when that has had its time. */
    record Blocked(DeliveryTask task, Instant until) implements CheckResult {}

    /**
     * A message is rendered, and can be claimed.
     *
     * @param task what is left of it after the checks
     * @param lapsed the claim of an earlier attempt, to take over
     * @param toldOnce the stories that it must not tell if another message tells a copy
     */
    record Ready(
            DeliveryTask task,
            OutgoingMessage message,
            @Nullable Claim lapsed,
            List<Story> toldOnce) implements CheckResult {}

    CheckResult SETTLED = new Settled();
}
