package dev.tipoff.delivery.digest;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.Each;
import dev.tipoff.delivery.channel.MessageWriter;
import dev.tipoff.delivery.channel.Recipient;
import dev.tipoff.delivery.check.Addressees;
import dev.tipoff.delivery.check.CheckResult;
import dev.tipoff.delivery.check.OutcomeRecorder;
import dev.tipoff.delivery.check.SubscriberAlerts;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.messaging.records.WindowEntry;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.history.OutcomeSubject;
import dev.tipoff.store.ledger.Claim;
import dev.tipoff.store.ledger.Ledger;
import dev.tipoff.store.ledger.LedgerEntry;
import dev.tipoff.store.seen.SeenSet;
import dev.tipoff.store.seen.SeenSets;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Decides what a digest lists, and renders it. There is one for a destination and a window, however often this runs. */
@Singleton
public class DigestCheck {

    private final Ledger ledger;
    private final Addressees addressees;
    private final AlertStore alertStore;
    private final CandidateSearch candidateSearch;
    private final DigestComposer composer;
    private final OutcomeRecorder recorder;
    private final SeenSets seenSets;

    private final Clock clock;

    DigestCheck(
            Ledger ledger,
            Addressees addressees,
            AlertStore alertStore,
            CandidateSearch candidateSearch,
            DigestComposer composer,
            OutcomeRecorder recorder,
            SeenSets seenSets,
            Clock clock) {

        this.ledger = ledger;
        this.addressees = addressees;
        this.alertStore = alertStore;
        this.candidateSearch = candidateSearch;
        this.composer = composer;
        this.recorder = recorder;
        this.seenSets = seenSets;

        this.clock = clock;
    }

    /** For a drain. The article index must have been refreshed since the window ended. */
    public Uni<CheckResult> check(WindowMatches matches) {
        return withRecords(
                matches.id(), (claim, seen) -> checkWindow(matches.sinceErasure(seen), claim.orElse(null), seen));
    }

    /** For a retry. */
    public Uni<CheckResult> check(DigestPlan plan) {
        return withRecords(
                DigestId.of(plan),
                (claim, seen) -> claim.isEmpty() ? repeat(plan, null, seen) : carryOn(claim.get(), seen));
    }

    private Uni<CheckResult> withRecords(DigestId id, BiFunction<Optional<Claim>, SeenSet, Uni<CheckResult>> check) {
        return Uni.combine()
                .all()
                .unis(
                        ledger.read(id.subscriberId(), id.destination(), LedgerEntry.of(id.window())),
                        seenSets.of(id.subscriberId()))
                .withUni(check);
    }

    private Uni<CheckResult> checkWindow(WindowMatches matches, @Nullable Claim claim, SeenSet seen) {
        if (matches.entries().isEmpty()) {
            return Uni.createFrom().item(CheckResult.SETTLED);
        }
        return claim == null
                ? compose(matches, seen)
                : moveOnLate(matches, requireNonNull(claim.plan())).chain(() -> carryOn(claim, seen));
    }

    private Uni<CheckResult> compose(WindowMatches matches, SeenSet seen) {
        List<WindowEntry> entries = matches.from(0);
        DigestId id = matches.id();
        return ifReachable(
                id.subject(entries),
                entries,
                seen,
                null,
                (writer, alerts) -> candidateSearch
                        .of(id, entries, alerts, seen, DigestSelection.MOST_IN_A_SECTION)
                        .chain(candidates -> composer.compose(matches, writer, candidates)
                                .call(ready -> candidateSearch.recordUnlisted(candidates, ready))));
    }

    private Uni<CheckResult> carryOn(Claim claim, SeenSet seen) {
        DigestPlan plan = requireNonNull(claim.plan());
        if (claim.sent()) {
            return recorder.confirm(claim, OutcomeSubject.of(plan));
        }
        return claim.isLeased(clock.instant())
                ? Uni.createFrom().item(new CheckResult.Blocked(plan, claim.at()))
                : repeat(plan, claim, seen);
    }

    private Uni<CheckResult> repeat(DigestPlan plan, @Nullable Claim lapsed, SeenSet seen) {
        Instant since = plan.alerts().stream()
                .map(DigestPlan.Tally::since)
                .min(Comparator.naturalOrder())
                .orElse(plan.window().end());
        if (seen.hasErased(since)) {
            return recorder.forget(lapsed);
        }
        List<WindowEntry> entries = plan.items().stream()
                .<WindowEntry>map(item -> new Match(
                        plan.subscriberId(), item.articleId(), item.alertIds(), since, false, plan.destination()))
                .toList();
        return ifReachable(
                OutcomeSubject.of(plan),
                entries,
                seen,
                lapsed,
                (writer, alerts) -> candidateSearch
                        .of(DigestId.of(plan), entries, alerts, seen, entries.size())
                        .chain(candidates -> composer.repeat(plan, writer, candidates, alerts, lapsed)));
    }

    private Uni<CheckResult> ifReachable(
            OutcomeSubject subject,
            List<WindowEntry> entries,
            SeenSet seen,
            @Nullable Claim lapsed,
            BiFunction<MessageWriter, SubscriberAlerts, Uni<Optional<CheckResult.Ready>>> write) {
        return addressees
                .of(subject)
                .call(addressee -> candidateSearch.redirect(entries, addressee.alerts()))
                .chain(addressee -> addressee.recipient() instanceof Recipient.Reachable reachable
                        ? write.apply(reachable.writer(), addressee.alerts()).chain(ready -> orRelease(ready, lapsed))
                        : recorder.dropFor(addressee.recipient(), seen, lapsed, subject));
    }

    private Uni<CheckResult> orRelease(Optional<CheckResult.Ready> ready, @Nullable Claim lapsed) {
        return ready.isPresent() ? Uni.createFrom().item(ready.get()) : recorder.forget(lapsed);
    }

    /** The digest's content is fixed, so what reached the topic after it was planned goes to the next one. */
    private Uni<Void> moveOnLate(WindowMatches matches, DigestPlan plan) {
        List<WindowEntry> late = matches.from(plan.covers());
        if (late.isEmpty()) {
            return Uni.createFrom().voidItem();
        }
        OutcomeSubject subject = matches.id().subject(late);
        return SubscriberAlerts.load(alertStore, subject.subscriberId(), subject.alertIds())
                .chain(alerts -> Each.run(late, 16, entry -> candidateSearch.moveOn(entry, alerts)));
    }
}
