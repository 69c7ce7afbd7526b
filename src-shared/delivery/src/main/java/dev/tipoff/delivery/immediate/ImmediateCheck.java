package dev.tipoff.delivery.immediate;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.delivery.channel.MessageWriter;
import dev.tipoff.delivery.channel.Recipient;
import dev.tipoff.delivery.check.Addressees;
import dev.tipoff.delivery.check.CheckResult;
import dev.tipoff.delivery.check.Effect;
import dev.tipoff.delivery.check.Effects;
import dev.tipoff.delivery.check.SubscriberAlerts;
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

/**
 * Checks a match against the ledger, the subscriber, the alerts and the article as they are now, and renders its message.
 * The readers of an article are checked side by side, and so share each request.
 */
@Singleton
public class ImmediateCheck {
    /** @param lapsed an earlier attempt's claim on the same mail */
    private record Case(Match match, @Nullable Claim lapsed, SeenSet seen, Effects effects) {
        Uni<CheckResult> drop(Outcome why) {
            return effects.drop(lapsed, why, OutcomeSubject.of(match));
        }
    }

    /** How often to look again at an article that a digest has claimed and not yet sent. */
    private static final Duration WAIT_FOR_DIGEST = Duration.ofMinutes(5);

    private final Ledger ledger;
    private final Addressees addressees;
    private final Recheck recheck;
    private final BurstLimit burstLimit;
    private final SeenSets seenSets;
    private final Clock clock;

    ImmediateCheck(
            Ledger ledger,
            Addressees addressees,
            Recheck recheck,
            BurstLimit burstLimit,
            SeenSets seenSets,
            Clock clock) {
        this.ledger = ledger;
        this.addressees = addressees;
        this.recheck = recheck;
        this.burstLimit = burstLimit;
        this.seenSets = seenSets;
        this.clock = clock;
    }

    public Uni<CheckResult> check(Match match, Effects effects) {
        return Uni.combine()
                .all()
                .unis(ledger.read(match), seenSets.readOf(match.subscriberId(), match.articleId()))
                .withUni((claim, seen) -> seen.hasErased(match.at())
                        ? effects.forget(null)
                        : checkLedger(new Case(match, claim.orElse(null), seen, effects)));
    }

    private Uni<CheckResult> checkLedger(Case checked) {
        Match match = checked.match();
        Claim claim = checked.lapsed();
        if (claim == null) {
            return checkReader(checked);
        }
        boolean own = claim.owner().equals(LedgerEntry.of(match.articleId()));
        if (claim.sent()) {
            return own
                    ? checked.effects().confirm(claim, OutcomeSubject.of(match), match.at())
                    : Uni.createFrom().item(CheckResult.SETTLED);
        }
        Instant now = clock.instant();
        if (claim.isLeased(now)) {
            return Uni.createFrom().item(new CheckResult.Blocked(match, claim.at()));
        }
        return own
                ? checkReader(checked)
                : Uni.createFrom().item(new CheckResult.Blocked(match, now.plus(WAIT_FOR_DIGEST)));
    }

    private Uni<CheckResult> checkReader(Case checked) {
        Match match = checked.match();
        OutcomeSubject subject = OutcomeSubject.of(match);
        return addressees.of(subject).chain(addressee -> {
            SubscriberAlerts alerts = addressee.alerts();
            alerts.movedFrom(match.destination(), match.alertIds())
                    .forEach(moved -> checked.effects().add(new Effect.ToQueue(match.forAlerts(moved))));
            if (!(addressee.recipient() instanceof Recipient.Reachable reachable)) {
                return checked.effects().dropFor(addressee.recipient(), checked.seen(), checked.lapsed(), subject);
            }
            if (checked.seen().hasRead(match.articleId())) {
                return checked.drop(Outcome.ALREADY_SEEN);
            }
            List<Alert> active = alerts.active(match.destination(), match.alertIds());
            return active.isEmpty()
                    ? checked.drop(alerts.whyInactive(match.alertIds()))
                    : checkArticle(checked, reachable.writer(), active);
        });
    }

    private Uni<CheckResult> checkArticle(Case checked, MessageWriter writer, List<Alert> active) {
        return recheck.of(checked.match().articleId(), active).chain(result -> {
            if (!(result instanceof Recheck.Published published)) {
                return checked.drop(Outcome.RETRACTED);
            }
            List<Alert> matching = active.stream()
                    .filter(alert -> published.byAlert().containsKey(alert.id()))
                    .toList();
            if (matching.isEmpty()) {
                return checked.drop(Outcome.NO_LONGER_MATCHES);
            }
            Match left = checked.match().forAlerts(matching);
            Supplier<Uni<CheckResult>> render =
                    () -> writer.immediate(LedgerEntry.of(left.articleId()), best(left, published), matching)
                            .map(message -> new CheckResult.Ready(left, message, checked.lapsed()));
            // A mail that was begun may have arrived, so it is finished as it was begun.
            return checked.lapsed() == null ? checkTiming(left, matching, checked.effects(), render) : render.get();
        });
    }

    private Uni<CheckResult> checkTiming(
            Match match, List<Alert> alerts, Effects effects, Supplier<Uni<CheckResult>> render) {
        Optional<Schedule> immediate = alerts.stream()
                .map(Alert::schedule)
                .filter(Schedule::isImmediate)
                .findFirst();
        if (immediate.isEmpty()) {
            return toDigest(alerts.get(0).schedule(), match, Outcome.RESCHEDULED, effects);
        }
        return burstLimit
                .admits(match)
                .chain(admitted -> admitted
                        ? render.get()
                        : toDigest(
                                Schedule.hourly(immediate.get().zone()),
                                match.asOverflow(),
                                Outcome.BURST_LIMIT,
                                effects));
    }

    private static Uni<CheckResult> toDigest(Schedule schedule, Match match, Outcome why, Effects effects) {
        effects.add(new Effect.ToWindow(schedule, match));
        return effects.drop(null, why, OutcomeSubject.of(match));
    }

    private static Excerpt best(Match match, Recheck.Published published) {
        return match.alertIds().stream()
                .map(published.byAlert()::get)
                .max(Comparator.comparingLong(excerpt -> excerpt.snippet().spans().stream()
                        .filter(Snippet.Span::matched)
                        .count()))
                .orElseThrow();
    }
}
