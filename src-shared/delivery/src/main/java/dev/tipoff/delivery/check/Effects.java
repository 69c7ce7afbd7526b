package dev.tipoff.delivery.check;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.delivery.channel.Recipient;
import dev.tipoff.messaging.records.WindowEntry;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeSubject;
import dev.tipoff.store.ledger.Claim;
import dev.tipoff.store.seen.SeenSet;
import io.smallrye.mutiny.Uni;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the {@link Effect}s of one check, whose steps may run side by side. */
public final class Effects {
    private final Set<Effect> due = new LinkedHashSet<>();

    public synchronized void add(Effect effect) {
        due.add(effect);
    }

    public synchronized List<Effect> all() {
        return List.copyOf(due);
    }

    public void note(Outcome outcome, OutcomeSubject subject) {
        add(new Effect.Note(outcome, subject, ""));
    }

    public void noteSameStory(OutcomeSubject copies, String toldArticleId) {
        add(new Effect.Note(Outcome.SAME_STORY, copies, toldArticleId));
    }

    /** Puts an entry into the open window of each group of its alerts. With none, there is nobody left to tell. */
    public void moveOn(WindowEntry entry, Collection<List<Alert>> byDestination) {
        byDestination.forEach(group -> add(new Effect.ToWindow(group.get(0).schedule(), entry.forAlerts(group))));
    }

    /** Records why the mail is not sent, and lets go of what an earlier attempt claimed, if one did. */
    public Uni<CheckResult> drop(@Nullable Claim lapsed, Outcome outcome, OutcomeSubject subject) {
        note(outcome, subject);
        return forget(lapsed);
    }

    /** @throws BadInput for a subscriber who is unknown and was never erased, which makes the task a dead letter */
    public Uni<CheckResult> dropFor(
            Recipient unreachable, SeenSet seen, @Nullable Claim lapsed, OutcomeSubject subject) {
        if (unreachable instanceof Recipient.Barred barred) {
            add(new Effect.Note(barred.outcome(), subject, barred.detail()));
        } else if (seen.erased().equals(Instant.EPOCH)) {
            throw new BadInput(
                    "Cassandra has no address for this subscriber. Restore or import it, and replay this letter.");
        }
        return forget(lapsed);
    }

    public Uni<CheckResult> forget(@Nullable Claim lapsed) {
        if (lapsed != null) {
            add(new Effect.Release(lapsed));
        }
        return Uni.createFrom().item(CheckResult.SETTLED);
    }

    public Uni<CheckResult> confirm(Claim sent, OutcomeSubject subject, Instant matchedAt) {
        add(new Effect.Confirm(sent, subject, matchedAt));
        return Uni.createFrom().item(CheckResult.SETTLED);
    }
}
