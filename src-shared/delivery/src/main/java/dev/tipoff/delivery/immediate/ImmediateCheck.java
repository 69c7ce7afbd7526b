package dev.tipoff.delivery.immediate;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.delivery.channel.MessageWriter;
import dev.tipoff.delivery.channel.Recipient;
import dev.tipoff.delivery.check.Addressees;
import dev.tipoff.delivery.check.Addressees.Addressee;
import dev.tipoff.delivery.check.CheckResult;
import dev.tipoff.delivery.check.OutcomeRecorder;
import dev.tipoff.delivery.check.SubscriberAlerts;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.search.articles.Recheck;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeSubject;
import dev.tipoff.store.ledger.Claim;
import dev.tipoff.store.ledger.Ledger;
import dev.tipoff.store.ledger.LedgerEntry;
import dev.tipoff.store.seen.SeenSet;
import dev.tipoff.store.seen.SeenSets;
import dev.tipoff.text.Snippet;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks a match against the ledger, the subscriber, the alerts and the article as they are now, and renders its message. */
@Singleton
public class ImmediateCheck {

    /** How often to look again at an article that a digest has claimed and not yet sent. */
    private static final Duration WAIT_FOR_DIGEST = Duration.ofMinutes(5);

    private final Ledger ledger;
    private final Addressees addressees;
    private final Recheck recheck;
    private final BurstLimit burstLimit;

    private final OutcomeRecorder recorder;
    private final KafkaPublisher publisher;
    private final SeenSets seenSets;

    private final Clock clock;

    ImmediateCheck(
            Ledger ledger,
            Addressees addressees,
            Recheck recheck,
            BurstLimit burstLimit,
            OutcomeRecorder recorder,
            KafkaPublisher publisher,
            SeenSets seenSets,
            Clock clock) {

        this.ledger = ledger;
        this.addressees = addressees;
        this.recheck = recheck;
        this.burstLimit = burstLimit;

        this.recorder = recorder;
        this.publisher = publisher;
        this.seenSets = seenSets;

        this.clock = clock;
    }

    public Uni<CheckResult> check(Match match) {
        LedgerEntry entry = LedgerEntry.of(match.articleId());
        return Uni.combine()
                .all()
                .unis(ledger.read(match.subscriberId(), match.destination(), entry), seenSets.of(match.subscriberId()))
                .withUni((claim, seen) -> seen.hasErased(match.at())
                        ? Uni.createFrom().item(CheckResult.SETTLED)
                        : checkLedger(match, entry, claim.orElse(null), seen));
    }

    private Uni<CheckResult> checkLedger(Match match, LedgerEntry entry, @Nullable Claim claim, SeenSet seen) {
        if (claim == null) {
            return checkReader(match, null, seen);
        }
        boolean own = claim.owner().equals(entry);
        if (claim.sent()) {
            return own
                    ? recorder.confirm(claim, OutcomeSubject.of(match))
                    : Uni.createFrom().item(CheckResult.SETTLED);
        }
        Instant now = clock.instant();
        if (claim.isLeased(now)) {
            return Uni.createFrom().item(new CheckResult.Blocked(match, claim.at()));
        }
        return own
                ? checkReader(match, claim, seen)
                : Uni.createFrom().item(new CheckResult.Blocked(match, now.plus(WAIT_FOR_DIGEST)));
    }

    private Uni<CheckResult> checkReader(Match match, @Nullable Claim lapsed, SeenSet seen) {
        return addressees
                .of(OutcomeSubject.of(match))
                .call(addressee -> redirect(match, addressee.alerts()))
                .chain(addressee -> checkAlerts(match, lapsed, seen, addressee));
    }

    private Uni<CheckResult> checkAlerts(Match match, @Nullable Claim lapsed, SeenSet seen, Addressee addressee) {
        OutcomeSubject subject = OutcomeSubject.of(match);
        if (!(addressee.recipient() instanceof Recipient.Reachable reachable)) {
            return recorder.dropFor(addressee.recipient(), seen, lapsed, subject);
        }
        if (seen.hasRead(match.articleId())) {
            return recorder.drop(lapsed, Outcome.ALREADY_SEEN, subject, "");
        }
        List<Alert> active = addressee.alerts().active(match.destination(), match.alertIds());
        return active.isEmpty()
                ? recorder.drop(lapsed, addressee.alerts().whyInactive(match.alertIds()), subject, "")
                : checkArticle(match, lapsed, reachable.writer(), active);
    }

    /** Passes on the matches of alerts that have another destination by now. */
    private Uni<Void> redirect(Match match, SubscriberAlerts alerts) {
        return Each.run(
                alerts.movedFrom(match.destination(), match.alertIds()),
                1,
                moved -> publisher.immediate(match.forAlerts(moved)));
    }

    private Uni<CheckResult> checkArticle(
            Match match, @Nullable Claim lapsed, MessageWriter writer, List<Alert> active) {
        return recheck.of(match.articleId(), active).chain(result -> {
            if (!(result instanceof Recheck.Published published)) {
                return recorder.drop(lapsed, Outcome.RETRACTED, OutcomeSubject.of(match), "");
            }
            List<Alert> matching = active.stream()
                    .filter(alert -> published.byAlert().containsKey(alert.id()))
                    .toList();
            if (matching.isEmpty()) {
                return recorder.drop(lapsed, Outcome.NO_LONGER_MATCHES, OutcomeSubject.of(match), "");
            }
            Match left = match.forAlerts(matching);
            Supplier<Uni<CheckResult>> render = () -> render(left, lapsed, writer, matching, published);
            // A mail that was begun may have arrived, so it is finished as it was begun.
            return lapsed == null ? checkTiming(left, matching, render) : render.get();
        });
    }

    private Uni<CheckResult> checkTiming(Match match, List<Alert> alerts, Supplier<Uni<CheckResult>> render) {
        Optional<Schedule> immediate = alerts.stream()
                .map(Alert::schedule)
                .filter(Schedule::isImmediate)
                .findFirst();
        if (immediate.isEmpty()) {
            return toDigest(alerts.get(0).schedule(), match, Outcome.RESCHEDULED);
        }
        return burstLimit
                .admits(match)
                .chain(admitted -> admitted
                        ? render.get()
                        : toDigest(Schedule.hourly(immediate.get().zone()), match.asOverflow(), Outcome.BURST_LIMIT));
    }

    private Uni<CheckResult> toDigest(Schedule schedule, Match match, Outcome why) {
        return publisher
                .toOpenWindow(schedule, match)
                .chain(() -> recorder.drop(null, why, OutcomeSubject.of(match), ""));
    }

    private Uni<CheckResult> render(
            Match match,
            @Nullable Claim lapsed,
            MessageWriter writer,
            List<Alert> alerts,
            Recheck.Published published) {
        LedgerEntry entry = LedgerEntry.of(match.articleId());
        Excerpt best = match.alertIds().stream()
                .map(published.byAlert()::get)
                .max(Comparator.comparingLong(excerpt -> excerpt.snippet().spans().stream()
                        .filter(Snippet.Span::matched)
                        .count()))
                .orElseThrow();
        return writer.immediate(entry, best, alerts)
                .map(message -> new CheckResult.Ready(match, entry, message, lapsed));
    }
}
