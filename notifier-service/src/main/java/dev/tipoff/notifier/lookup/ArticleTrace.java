package dev.tipoff.notifier.lookup;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.article.ArticleState.Receipt;
import dev.tipoff.core.match.AnalysedArticle;
import dev.tipoff.core.match.PreparedQuery;
import dev.tipoff.core.query.FailedTerm;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.messaging.records.Saturation;
import dev.tipoff.notifier.deadletters.DeadLetter;
import dev.tipoff.notifier.lookup.RecordScan.Scanned;
import dev.tipoff.search.articles.StoredArticle;
import dev.tipoff.store.history.History.Delivery;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.seen.SeenSet;
import dev.tipoff.text.OneLine;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the stores know of one article's way to one subscriber, and the rules for what that means.
 *
 * @param history its deliveries, newest first
 */
record ArticleTrace(Facts facts, FoundReaders.Subscriber subscriber, List<Delivery> history, SeenSet seen) {

    /**
     * What is the same for all subscribers.
     *
     * @param allUrlsSearched false while older articles cannot yet be found by their URL
     * @param text absent where the article has none
     * @param historyFrom older deliveries are no longer on record
     */
    record Facts(
            @Nullable StoredArticle article,
            boolean allUrlsSearched,
            @Nullable AnalysedArticle text,
            Function<Alert, PreparedQuery> queries,
            QueueSearch.News news,
            Scanned<QueuedMatch> queued,
            Stoppages stoppages,
            Instant historyFrom,
            Instant now) {}

    private static final int LONGEST_CAUSE = 300;
    private static final Set<Outcome> OF_SENT_MAIL = Set.of(
            Outcome.SENT, Outcome.BOUNCED, Outcome.COMPLAINED, Outcome.RETURNED_TEMPORARY, Outcome.RETURNED_REFUSED);

    /** The furthest that the article got. A webhook's answer counts only where there is none about mail. */
    Finding overall() {
        return furthest(Destination.Kind.MAIL)
                .or(() -> furthest(Destination.Kind.WEBHOOK))
                .or(this::aboutArticle)
                .orElseGet(() -> Reason.NO_ALERTS.because("The subscriber has no alerts."));
    }

    Finding of(Alert alert) {
        List<Delivery> deliveries =
                history.stream().filter(delivery -> isOf(alert, delivery)).toList();
        List<QueuedMatch> queued = queued().filter(match -> isOf(alert, match)).toList();
        Optional<Finding> stopped = aboutArticle().or(() -> aboutAlert(alert));
        return sent(deliveries)
                .or(() -> deadLetter(queued))
                .or(() -> stopped.isPresent() ? Optional.empty() : waiting(alert, queued, deliveries))
                .or(() -> latest(deliveries)
                        .filter(last -> stopped.isEmpty() || !last.status().equals("deferred")))
                .or(() -> stopped)
                .orElseGet(() -> withoutMatch(alert));
    }

    /** An alert may have been deleted or edited since, so what none of them accounts for is an answer too. */
    private Optional<Finding> furthest(Destination.Kind kind) {
        List<Alert> alerts = subscriber.alerts().stream()
                .filter(alert -> alert.destination().kind() == kind)
                .toList();
        List<Delivery> deliveries = history.stream()
                .filter(delivery -> delivery.subject().destination().kind() == kind)
                .filter(delivery -> alerts.stream().noneMatch(alert -> isOf(alert, delivery)))
                .toList();
        List<QueuedMatch> queued = queued().filter(match -> match.entry() instanceof Match
                        && match.entry().destination().kind() == kind)
                .toList();
        Optional<Finding> ofOtherAlerts =
                sent(deliveries).or(() -> deadLetter(queued)).or(() -> latest(deliveries));
        return Stream.concat(alerts.stream().map(this::of), ofOtherAlerts.stream())
                .min(Finding.FURTHEST_FIRST);
    }

    /** Why the article is for nobody. */
    private Optional<Finding> aboutArticle() {
        StoredArticle article = facts.article();
        if (article == null) {
            return Optional.of(articleLetter().orElseGet(this::notInIndex));
        }
        Receipt first = article.state().firstReceipt();
        if (article.state().retracted() || first == null) {
            return Optional.of(Finding.of(Outcome.RETRACTED, "", null));
        }
        if (article.expiredAt() != null) {
            return Optional.of(Reason.EXPIRED.because(
                    "The article has expired (tipoff.articles.retention). Its text is gone, and it alerts nobody if it"
                            + " comes again.",
                    article.expiredAt()));
        }
        if (article.state().lastAlert() != null) {
            return Optional.empty();
        }
        return Optional.of(
                article.state().silent()
                        ? Reason.SILENT.because(
                                "The article alerted nobody: it was published as silent, or was in a feed at its first poll.",
                                first.at())
                        : Reason.TOO_OLD.because(
                                "The article alerted nobody: its publishedDate was older than tipoff.articles.max-age.",
                                first.at()));
    }

    private Finding notInIndex() {
        if (facts.news().queued()) {
            return Reason.QUEUED.because("The article waits on news for percolator-service.");
        }
        Finding none = Reason.NO_SUCH_ARTICLE.because("No article with this id or URL has come in.");
        if (!facts.news().complete()) {
            return none.adding("It may yet be on news or its dead letters, where too much waits to search it all.");
        }
        return facts.allUrlsSearched()
                ? none
                : none.adding("percolator-service is still indexing the URLs of older articles, so try its id.");
    }

    private Optional<Finding> articleLetter() {
        return facts.news().letter().map(letter -> setAside("The article", "news", letter, null));
    }

    private Optional<Finding> aboutAlert(Alert alert) {
        StoredArticle article = facts.article();
        if (article != null && !article.publication().equals(alert.publication())) {
            return Optional.of(Reason.OTHER_PUBLICATION.because(
                    "The article is of the publication " + article.publication().name() + ", and the alert of "
                            + alert.publication().name() + "."));
        }
        List<FailedTerm> failed = failedTerms(alert);
        if (!failed.isEmpty()) {
            return Optional.of(Finding.noMatch(failed));
        }
        return alert.isActive()
                ? Optional.empty()
                : Optional.of(Reason.ALERT_NOT_ACTIVE.because("The article matches, but the alert is "
                        + alert.status().label() + "."));
    }

    /** Kafka learns late that a record is done, so one counts only if no later outcome has settled it. */
    private Optional<Finding> waiting(Alert alert, List<QueuedMatch> queued, List<Delivery> deliveries) {
        Predicate<QueuedMatch> settled = match -> deliveries.stream()
                .anyMatch(delivery -> !delivery.outcome().status().equals("deferred")
                        && !delivery.at().isBefore(match.queuedAt()));
        return queued.stream()
                .filter(settled.negate())
                .max(Comparator.comparing(QueuedMatch::queuedAt))
                .map(match -> leftOut(alert).orElseGet(() -> waitingFor(match, deliveries)));
    }

    private Finding waitingFor(QueuedMatch match, List<Delivery> deliveries) {
        Optional<Finding> stoppage = facts.stoppages().of(match.entry().destination());
        if (match.place() instanceof QueuedMatch.InWindow collected) {
            Window window = collected.window();
            String digest = "It waits for the " + window.frequency().label() + " digest, whose window ";
            Finding finding = window.hasEnded(facts.now())
                    ? stoppage.orElseGet(() -> Reason.AWAITING_DRAIN.because(
                            digest + "has ended and is not yet drained. If that lasts, see that the sweep runs.",
                            window.end()))
                    : Reason.AWAITING_DIGEST.because(digest + "is still open.", window.end());
            if (match.entry() instanceof Match plain) {
                if (deliveries.stream().anyMatch(delivery -> delivery.outcome() == Outcome.QUIET_HOURS)) {
                    return finding.adding("The alert's quiet hours moved it there.");
                }
                return plain.overflow() ? finding.adding("The burst limit moved it there.") : finding;
            }
            return finding.adding("The alert is saturated, so the digest will search for the article itself.");
        }
        if (match.place() instanceof QueuedMatch.InRetry retry) {
            String due = "The next try is due at " + inSeconds(retry.due()) + ".";
            return stoppage.orElseGet(() -> latest(deliveries)
                    .filter(last -> last.status().equals("deferred"))
                    .map(last -> last.adding(due))
                    .orElseGet(() -> Reason.QUEUED.because("It waits in the queue of retries. " + due, retry.due())));
        }
        return stoppage.orElseGet(() -> Reason.QUEUED.because("It waits in the queue for notifier-service."));
    }

    /** Why a match of this alert is not sent, whenever its turn comes. */
    private Optional<Finding> leftOut(Alert alert) {
        return sent(history.stream()
                        .filter(delivery -> delivery.subject().destination().equals(alert.destination()))
                        .toList())
                .map(told -> told.adding("That was for another alert, and nothing is told twice."))
                .or(() -> subscriber.unreachable(alert.destination()))
                .or(() -> isRead() ? Optional.of(Finding.of(Outcome.ALREADY_SEEN, "", null)) : Optional.empty());
    }

    /** For an active alert that matches, and of which neither the history nor Kafka has anything. */
    private Finding withoutMatch(Alert alert) {
        StoredArticle article = requireNonNull(facts.article());
        Instant received = requireNonNull(article.state().firstReceipt()).at();
        Receipt matched = requireNonNull(article.state().lastAlert());
        if (alert.createdAt().isAfter(received)) {
            return Reason.BEFORE_ALERT.because(
                    "The article came in before the alert began, which was at " + inSeconds(alert.createdAt()) + ".",
                    received);
        }
        return leftOut(alert).or(this::articleLetter).orElseGet(() -> {
            if (isBeingMatched(matched)) {
                return Reason.QUEUED.because("percolator-service has not finished matching the article.");
            }
            if (matched.at().isBefore(facts.historyFrom())) {
                return Reason.HISTORY_EXPIRED.because(
                        "The article matches, but came in longer ago than deliveries are kept (tipoff.ledger.retention).",
                        matched.at());
            }
            if (!facts.queued().complete()) {
                return presumedWaiting(alert, matched.at());
            }
            return article.editUnmatched()
                    ? Reason.LATE_EDIT.because("The article matches only since an edit that alerted nobody, because it"
                            + " was silent, too old or past tipoff.articles.edit-window.")
                    : Reason.NOT_MATCHED_THEN.because(
                            "The article matches now, but no match waits or was tried. When it came in, the alert was"
                                    + " not active or had another query, unless Kafka has since lost the match.",
                            matched.at());
        });
    }

    private Finding presumedWaiting(Alert alert, Instant matchedAt) {
        Match match = new Match(subscriber.id(), "", List.of(alert.id()), matchedAt, false, alert.destination());
        QueuedMatch.Place place =
                alert.schedule().isImmediate() && !alert.schedule().isQuietAt(matchedAt)
                        ? new QueuedMatch.InQueue()
                        : new QueuedMatch.InWindow(alert.schedule().windowAt(matchedAt));
        return waitingFor(new QueuedMatch(match, matchedAt, place), List.of())
                .adding("This follows from the alert as it is now, since too much waits in Kafka to search it all.");
    }

    private boolean isRead() {
        return facts.article() != null && seen.hasRead(facts.article().id());
    }

    private boolean isBeingMatched(Receipt matched) {
        return facts.news().unread().stream()
                .anyMatch(
                        span -> span.partition().partition() == matched.stamp().partition()
                                && RecordScan.covers(span, matched.stamp().offset()));
    }

    /** Nothing where the article has no text to judge by. */
    private List<FailedTerm> failedTerms(Alert alert) {
        AnalysedArticle text = facts.text();
        PreparedQuery query = facts.queries().apply(alert);
        return text == null ? List.of() : FailedTerm.of(query.query(), term -> text.has(term, query));
    }

    private Stream<QueuedMatch> queued() {
        return facts.queued().found().stream()
                .filter(match -> match.entry().subscriberId().equals(subscriber.id()))
                .filter(match -> !(match.entry() instanceof Match plain && seen.hasErased(plain.at())));
    }

    /** A digest's delivery names all of its alerts and articles, and not which matched which. */
    private boolean isOf(Alert alert, Delivery delivery) {
        List<String> alertIds = delivery.subject().alertIds();
        return alertIds.contains(alert.id())
                && (alertIds.size() == 1
                        || delivery.subject().articleIds().size() == 1
                        || failedTerms(alert).isEmpty());
    }

    private boolean isOf(Alert alert, QueuedMatch match) {
        if (!(match.entry() instanceof Saturation span)) {
            return match.entry().alertIds().contains(alert.id());
        }
        return span.alertId().equals(alert.id())
                && failedTerms(alert).isEmpty()
                && Optional.ofNullable(facts.article())
                        .map(StoredArticle::state)
                        .filter(state -> state.firstReceipt() != null
                                && !state.firstReceipt().at().isBefore(alert.createdAt()))
                        .map(state -> state.lastAlert())
                        .filter(matched -> !matched.at().isBefore(span.from())
                                && matched.at().isBefore(span.until()))
                        .isPresent();
    }

    private static Instant inSeconds(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS);
    }

    /** A mail that came back was sent too, and what came of it is the answer. */
    private static Optional<Finding> sent(List<Delivery> deliveries) {
        return latest(deliveries.stream()
                .filter(delivery -> OF_SENT_MAIL.contains(delivery.outcome()))
                .toList());
    }

    private static Optional<Finding> latest(List<Delivery> deliveries) {
        return deliveries.stream().findFirst().map(last -> Finding.of(last.outcome(), last.detail(), last.at()));
    }

    private static Optional<Finding> deadLetter(List<QueuedMatch> queued) {
        return queued.stream()
                .flatMap(match -> match.place() instanceof QueuedMatch.SetAside aside
                        ? Stream.of(setAside("It", "delivery", aside.letter(), match.queuedAt()))
                        : Stream.empty())
                .findFirst();
    }

    private static Finding setAside(String what, String queue, DeadLetter letter, @Nullable Instant at) {
        return Reason.DEAD_LETTER.because(
                what + " is a dead letter (" + OneLine.of(letter.cause(), LONGEST_CAUSE) + "). To try again, run"
                        + " ./tipoff dead-letters replay " + queue + " "
                        + letter.place().id(),
                at);
    }
}
