package dev.tipoff.delivery.digest;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.Each;
import dev.tipoff.delivery.check.CheckResult;
import dev.tipoff.delivery.check.OutcomeRecorder;
import dev.tipoff.delivery.check.SubscriberAlerts;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.messaging.records.Saturation;
import dev.tipoff.messaging.records.WindowEntry;
import dev.tipoff.search.articles.ArticleIndex;
import dev.tipoff.search.articles.ArticleSearch;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeSubject;
import dev.tipoff.store.ledger.Claim;
import dev.tipoff.store.ledger.Ledger;
import dev.tipoff.store.ledger.LedgerEntry;
import dev.tipoff.store.seen.SeenSet;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Works out, from a window's entries, what there is left to tell a subscriber, and records why the rest is not told. */
@Singleton
class CandidateSearch {

    private static final int SEARCHES_AT_ONCE = 4;
    private static final Comparator<AlertCandidates> BY_NAME = Comparator.comparing(
                    (AlertCandidates each) -> each.alert().label(), String.CASE_INSENSITIVE_ORDER)
            .thenComparing(each -> each.alert().id());

    private final ArticleSearch search;
    private final ArticleIndex articles;
    private final Ledger ledger;
    private final OutcomeRecorder recorder;
    private final KafkaPublisher publisher;

    CandidateSearch(
            ArticleSearch search,
            ArticleIndex articles,
            Ledger ledger,
            OutcomeRecorder recorder,
            KafkaPublisher publisher) {
        this.search = search;
        this.articles = articles;
        this.ledger = ledger;
        this.recorder = recorder;
        this.publisher = publisher;
    }

    /**
     * @param few up to how many articles an alert's are all fetched for showing
     * @return the active alerts' candidates, checked against the ledger and the articles as they are now
     */
    Uni<List<AlertCandidates>> of(
            DigestId id, List<WindowEntry> entries, SubscriberAlerts alerts, SeenSet seen, int few) {
        return matches(id, entries, alerts)
                .chain(matches -> untold(id, matches, alerts))
                .chain(matches -> unread(id, matches, seen))
                .chain(matches -> {
                    List<AlertCandidates> candidates = byAlert(matches, alerts);
                    return Each.run(candidates, SEARCHES_AT_ONCE, each -> each.recheck(search, few))
                            .chain(() -> recordLeftOut(id, matches, alerts, candidates))
                            .replaceWith(candidates);
                });
    }

    /** Records the articles for which a digest has no room, and which it only counts. */
    Uni<Void> recordUnlisted(List<AlertCandidates> candidates, Optional<CheckResult.Ready> ready) {
        if (ready.isEmpty()) {
            return Uni.createFrom().voidItem();
        }
        DigestPlan plan = (DigestPlan) ready.get().task();
        List<String> unlisted = candidates.stream()
                .flatMap(each -> each.matching().stream())
                .distinct()
                .filter(Predicate.not(Set.copyOf(plan.articleIds())::contains))
                .toList();
        List<String> alertIds = plan.alerts().stream()
                .filter(tally -> tally.more() > 0)
                .map(DigestPlan.Tally::alertId)
                .toList();
        return unlisted.isEmpty()
                ? Uni.createFrom().voidItem()
                : recorder.note(
                        Outcome.ONLY_COUNTED,
                        new OutcomeSubject(
                                plan.subscriberId(), plan.window().frequency(), unlisted, alertIds, plan.destination()),
                        "");
    }

    /** Puts an entry into the open window of its active alerts. With none, there is nobody left to tell. */
    Uni<Void> moveOn(WindowEntry entry, SubscriberAlerts alerts) {
        return moveOn(entry, alerts.byDestination(entry.alertIds()));
    }

    /** The same for the alerts that have another destination by now. */
    Uni<Void> redirect(List<WindowEntry> entries, SubscriberAlerts alerts) {
        List<WindowEntry> moved = entries.stream()
                .filter(entry ->
                        !alerts.movedFrom(entry.destination(), entry.alertIds()).isEmpty())
                .toList();
        return Each.run(moved, 16, entry -> moveOn(entry, alerts.movedFrom(entry.destination(), entry.alertIds())));
    }

    private Uni<Void> moveOn(WindowEntry entry, Collection<List<Alert>> byDestination) {
        return Each.run(
                byDestination, 1, group -> publisher.toOpenWindow(group.get(0).schedule(), entry.forAlerts(group)));
    }

    /** The matches that were queued, and those that percolation skipped while an alert was saturated. */
    private Uni<List<Match>> matches(DigestId id, List<WindowEntry> entries, SubscriberAlerts alerts) {
        List<Match> matches = new ArrayList<>();
        Map<String, Saturation> spans = new HashMap<>();
        for (WindowEntry entry : entries) {
            if (entry instanceof Saturation span) {
                spans.merge(span.alertId(), span, CandidateSearch::join);
            } else {
                matches.add((Match) entry);
            }
        }
        return Each.run(alerts.active(id.destination(), spans.keySet()), 1, alert -> {
                    Saturation span = requireNonNull(spans.get(alert.id()));
                    return search.alertedBetween(alert, span.from(), span.until())
                            .invoke(found -> found.forEach(each -> matches.add(new Match(
                                    span.subscriberId(),
                                    each.articleId(),
                                    List.of(alert.id()),
                                    span.from(),
                                    false,
                                    span.destination()))))
                            .replaceWithVoid();
                })
                .replaceWith(matches);
    }

    private static Saturation join(Saturation one, Saturation other) {
        return new Saturation(
                one.subscriberId(),
                one.alertId(),
                Collections.min(List.of(one.from(), other.from())),
                Collections.max(List.of(one.until(), other.until())),
                one.destination());
    }

    /** Leaves out what was sent. What another mail has claimed and not yet sent moves on, in case it never is. */
    private Uni<List<Match>> untold(DigestId id, List<Match> matches, SubscriberAlerts alerts) {
        LedgerEntry digest = LedgerEntry.of(id.window());
        Set<LedgerEntry> entries =
                matches.stream().map(match -> LedgerEntry.of(match.articleId())).collect(Collectors.toSet());
        return ledger.read(id.subscriberId(), id.destination(), entries).chain(claims -> {
            List<Match> free = new ArrayList<>();
            List<Match> undecided = new ArrayList<>();
            for (Match match : matches) {
                Claim claim = claims.get(LedgerEntry.of(match.articleId()));
                if (claim == null || claim.owner().equals(digest)) {
                    free.add(match);
                } else if (!claim.sent()) {
                    undecided.add(match);
                }
            }
            return Each.run(undecided, 16, match -> moveOn(match, alerts)).replaceWith(free);
        });
    }

    private Uni<List<Match>> unread(DigestId id, List<Match> matches, SeenSet seen) {
        List<Match> read = matches.stream()
                .filter(match -> seen.hasRead(match.articleId()))
                .toList();
        return read.isEmpty()
                ? Uni.createFrom().item(matches)
                : recorder.note(Outcome.ALREADY_SEEN, id.subject(read), "")
                        .replaceWith(matches.stream()
                                .filter(match -> !seen.hasRead(match.articleId()))
                                .toList());
    }

    private static List<AlertCandidates> byAlert(List<Match> matches, SubscriberAlerts alerts) {
        Map<String, AlertCandidates> byAlert = new HashMap<>();
        for (Match match : matches) {
            for (Alert alert : alerts.active(match.destination(), match.alertIds())) {
                byAlert.computeIfAbsent(alert.id(), id -> new AlertCandidates(alert))
                        .add(match.articleId(), match.at(), match.overflow());
            }
        }
        return byAlert.values().stream().sorted(BY_NAME).toList();
    }

    private Uni<Void> recordLeftOut(
            DigestId id, List<Match> matches, SubscriberAlerts alerts, List<AlertCandidates> candidates) {
        Set<String> kept =
                candidates.stream().flatMap(each -> each.matching().stream()).collect(Collectors.toSet());
        List<Match> leftOut = matches.stream()
                .filter(match -> !kept.contains(match.articleId()))
                .toList();
        Predicate<Match> wanted =
                match -> !alerts.active(match.destination(), match.alertIds()).isEmpty();
        List<String> articleIds =
                leftOut.stream().filter(wanted).map(Match::articleId).distinct().toList();
        return Uni.combine()
                .all()
                .unis(articles.retracted(articleIds), articles.titles(articleIds))
                .withUni((retracted, published) -> {
                    Map<Outcome, List<Match>> reasons = new EnumMap<>(Outcome.class);
                    List<Match> withoutArticle = new ArrayList<>();
                    for (Match match : leftOut) {
                        Outcome reason = !wanted.test(match)
                                ? alerts.whyInactive(match.alertIds())
                                : retracted.contains(match.articleId())
                                        ? Outcome.RETRACTED
                                        : published.containsKey(match.articleId()) ? Outcome.NO_LONGER_MATCHES : null;
                        (reason == null ? withoutArticle : reasons.computeIfAbsent(reason, any -> new ArrayList<>()))
                                .add(match);
                    }
                    return Each.run(
                                    withoutArticle,
                                    16,
                                    match -> publisher.giveUp(
                                            match, "The article " + match.articleId() + " is not in the index."))
                            .chain(() -> Each.run(
                                    reasons.entrySet(),
                                    1,
                                    reason -> recorder.note(reason.getKey(), id.subject(reason.getValue()), "")));
                });
    }
}
