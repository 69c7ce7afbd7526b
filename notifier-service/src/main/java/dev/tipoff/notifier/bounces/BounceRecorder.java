package dev.tipoff.notifier.bounces;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Each;
import dev.tipoff.delivery.erasure.Erasures;
import dev.tipoff.notifier.auth.Audit;
import dev.tipoff.notifier.bounces.SentMailFinder.SentMail;
import dev.tipoff.store.history.History;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeCounts;
import dev.tipoff.store.suppressions.BounceLog;
import dev.tipoff.store.suppressions.Suppressions;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.Locale;

/** Carries out a report: tie, note, suppress, add to the history. After a failure it is safe to hand it in again. */
@Singleton
public class BounceRecorder {

    public enum Result {
        SUPPRESSED,
        RECORDED,
        /** The same has been reported of this mail before. */
        REPEAT,
        /** It cannot be tied to a mail that we sent. */
        UNTIED,
        /** It reports nothing. */
        IGNORED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final SentMailFinder finder;
    private final BounceLog log;
    private final LastingFailures lasting;
    private final Suppressions suppressions;
    private final History history;
    private final Erasures erasures;
    private final OutcomeCounts counts;
    private final MeterRegistry metrics;
    private final Clock clock;

    BounceRecorder(
            SentMailFinder finder,
            BounceLog log,
            LastingFailures lasting,
            Suppressions suppressions,
            History history,
            Erasures erasures,
            OutcomeCounts counts,
            MeterRegistry metrics,
            Clock clock) {
        this.finder = finder;
        this.log = log;
        this.lasting = lasting;
        this.suppressions = suppressions;
        this.history = history;
        this.erasures = erasures;
        this.counts = counts;
        this.metrics = metrics;
        this.clock = clock;
    }

    /** @param source as the metrics name it */
    public Uni<Result> record(BounceReport report, String source) {
        Uni<Result> result = report.verdict() == BounceVerdict.NONE
                ? Uni.createFrom().item(Result.IGNORED)
                : finder.find(report.traces())
                        .chain(found -> found.map(mail -> once(mail, verdictOn(mail, report), report.detail(), source))
                                .orElse(Uni.createFrom().item(Result.UNTIED)));
        return result.invoke(what -> count(report.verdict(), what, source));
    }

    /** A mailbox that the mail was only forwarded to may be one of several, so it takes lasting failures to suppress ours. */
    private static BounceVerdict verdictOn(SentMail mail, BounceReport report) {
        boolean aboutAnother = !report.recipients().isEmpty()
                && report.recipients().stream()
                        .noneMatch(named -> new EmailAddress(named).hash().equals(mail.emailHash()));
        return report.verdict() == BounceVerdict.GONE && aboutAnother
                ? BounceVerdict.MAILBOX_FAILING
                : report.verdict();
    }

    private Uni<Result> once(SentMail mail, BounceVerdict verdict, String detail, String source) {
        BounceLog.Key key = new BounceLog.Key(mail.emailHash(), verdict.name(), mail.mailId());
        return log.begin(key, mail.sentAt(), clock.instant())
                .chain(open -> open.map(at -> suppressIfDue(mail, verdict, detail)
                                .call(() -> addToHistory(mail, verdict, detail, at))
                                .chain(result -> log.finish(key).map(first -> first ? result : Result.REPEAT)))
                        .orElse(Uni.createFrom().item(Result.REPEAT)))
                .invoke(result -> {
                    if (result == Result.SUPPRESSED) {
                        Audit.log(
                                "A report from " + source,
                                "suppressed the address with the hash " + mail.emailHash() + " (" + verdict.kind()
                                        + ")");
                    }
                });
    }

    private Uni<Result> suppressIfDue(SentMail mail, BounceVerdict verdict, String detail) {
        Uni<Boolean> due = verdict == BounceVerdict.MAILBOX_FAILING
                ? lasting.upTo(mail)
                : Uni.createFrom().item(verdict == BounceVerdict.GONE || verdict == BounceVerdict.COMPLAINT);
        Suppressions.Cause cause =
                verdict == BounceVerdict.COMPLAINT ? Suppressions.Cause.COMPLAINT : Suppressions.Cause.BOUNCE;
        return due.chain(suppress -> suppress
                ? suppressions.addReported(mail.emailHash(), cause, detail).replaceWith(Result.SUPPRESSED)
                : Uni.createFrom().item(Result.RECORDED));
    }

    /** @param at is the same for all who carry out this report, so they write the same rows */
    private Uni<Void> addToHistory(SentMail mail, BounceVerdict verdict, String detail, Instant at) {
        Outcome outcome = switch (verdict) {
            case GONE -> Outcome.BOUNCED;
            case COMPLAINT -> Outcome.COMPLAINED;
            case REFUSED -> Outcome.RETURNED_REFUSED;
            default -> Outcome.RETURNED_TEMPORARY;
        };
        return Each.run(
                mail.deliveries(),
                1,
                sent -> erasures.around(
                        sent.subject().subscriberId(), history.record(at, outcome, sent.subject(), detail)));
    }

    private void count(BounceVerdict verdict, Result result, String source) {
        metrics.counter("tipoff.bounces", "source", source, "kind", verdict.kind(), "result", result.label())
                .increment();
        if (result == Result.UNTIED) {
            counts.count(OutcomeCounts.Kind.UNTIED_REPORT);
        } else if ((result == Result.SUPPRESSED || result == Result.RECORDED) && verdict != BounceVerdict.TRANSIENT) {
            counts.count(verdict == BounceVerdict.COMPLAINT ? OutcomeCounts.Kind.COMPLAINT : OutcomeCounts.Kind.BOUNCE);
        }
    }
}
