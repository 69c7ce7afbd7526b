package dev.tipoff.delivery.check;

import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.messaging.records.WindowEntry;
import dev.tipoff.store.history.DigestMatches;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeSubject;
import dev.tipoff.store.ledger.Claim;
import java.time.Instant;
import java.util.List;

/** Something that a check has found to be due, besides a send. A check only names it, since it may be made again. */
public sealed interface Effect {
    /** A write to Kafka. These are made first, so that nothing is on record as passed on before it is. */
    sealed interface HandOver extends Effect {}

    record ToQueue(Match match) implements HandOver {}

    record ToWindow(Schedule schedule, WindowEntry entry) implements HandOver {}

    record SetAside(Match match, String cause) implements HandOver {}

    /** Why some matches are not sent. */
    record Note(Outcome outcome, OutcomeSubject subject, String detail) implements Effect {}

    /** All that a digest has counted for an alert, in its order, of which it lists only some. */
    record KeepMatches(DigestMatches.Section section, List<String> articleIds) implements Effect {}

    /** Of an earlier attempt, whose mail is not sent after all. */
    record Release(Claim claim) implements Effect {}

    /** An earlier attempt sent the mail, and may have died before it had told anybody but the ledger. */
    record Confirm(Claim sent, OutcomeSubject subject, Instant matchedAt) implements Effect {}
}
