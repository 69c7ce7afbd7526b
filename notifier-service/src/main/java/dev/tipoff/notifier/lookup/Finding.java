package dev.tipoff.notifier.lookup;

import dev.tipoff.core.query.FailedTerm;
import dev.tipoff.store.history.Outcome;
import io.quarkus.qute.TemplateData;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One answer to "why was there no mail?".
 *
 * @param detail the same in sentences
 * @param at when it happened or, for what waits, when it is due
 * @param terms those that keep the article from matching
 */
@RegisterForReflection
@TemplateData
@Schema(name = "Finding")
public record Finding(
        @Schema(enumeration = {"sent", "deferred", "failed", "held", "none"})
        String status,

        String reason,
        String detail,
        @Nullable Instant at,
        List<Term> terms) {

    @RegisterForReflection
    @Schema(name = "FailedTerm")
    public record Term(
            @Schema(enumeration = {"missing", "excluded", "filter"})
            String cause,

            String term) {}

    private static final List<String> STATUSES = List.of("sent", "deferred", "failed", "held", "none");
    private static final List<String> REASONS =
            Stream.of(Reason.values()).map(Reason::label).toList();

    /** The first is the one that came closest to a mail. */
    static final Comparator<Finding> FURTHEST_FIRST = Comparator.comparingInt(
                    (Finding finding) -> STATUSES.indexOf(finding.status()))
            .thenComparingInt(finding -> REASONS.indexOf(finding.reason()))
            .thenComparing(Finding::at, Comparator.nullsLast(Comparator.naturalOrder()));

    /** @param words the other side's, which may be none */
    static Finding of(Outcome outcome, String words, @Nullable Instant at) {
        String detail = meaning(outcome) + (words.isEmpty() ? "" : " (" + words + ")") + ".";
        return new Finding(outcome.status(), outcome.reason(), detail, at, List.of());
    }

    static Finding noMatch(List<FailedTerm> failed) {
        String why = failed.stream()
                .map(term -> switch (term.cause()) {
                    case MISSING -> "it lacks ‘" + term.term() + "’";
                    case EXCLUDED -> "it has ‘" + term.term() + "’, which is excluded";
                    case FILTER -> "it fails the filter ‘" + term.term() + "’";
                })
                .collect(Collectors.joining("; "));
        Finding plain = Reason.NO_MATCH.because("The article does not match: " + why + ".");
        return new Finding(
                plain.status(),
                plain.reason(),
                plain.detail(),
                null,
                failed.stream()
                        .map(term -> new Term(term.cause().label(), term.term()))
                        .toList());
    }

    Finding adding(String sentence) {
        return new Finding(status, reason, detail + " " + sentence, at, terms);
    }

    private static String meaning(Outcome outcome) {
        return switch (outcome) {
            case SENT -> "The relay or the webhook accepted it";
            case ALERT_GONE -> "The alert was deleted before the mail went";
            case ALERT_PAUSED -> "The alert was paused before the mail went";
            case UNSUBSCRIBED -> "The reader unsubscribed before the mail went";
            case ALREADY_SEEN -> "The site reported the article as read";
            case SAME_STORY -> "The reader heard of the same story through another article";
            case ONLY_COUNTED -> "The digest had no room to list the article, and only counted it";
            case RETRACTED -> "The article was retracted";
            case NO_LONGER_MATCHES -> "The article or the query changed before the mail went";
            case SUPPRESSED -> "The address is suppressed";
            case DOMAIN_NOT_ALLOWED -> "The settings allow no mail to this address";
            case BURST_LIMIT -> "It moved to an hourly digest, because the reader had too many mails within an hour";
            case QUIET_HOURS -> "It moved to the digest at the end of the alert's quiet hours";
            case RESCHEDULED -> "It moved to a digest, because the alert had become one";
            case REDIRECTED -> "It moved to the alert's new destination";
            case ADDRESS_REFUSED -> "The relay said that there is no such mailbox";
            case BOUNCED -> "The mail came back, because there is no such mailbox";
            case COMPLAINED -> "The reader reported the mail as spam";
            case RETURNED_TEMPORARY -> "The reader's mail server could not take the mail for the time being";
            case RETURNED_REFUSED -> "The mail came back, because the reader's mail server refused it";
            case WEBHOOK_GONE -> "The webhook answered that it is gone";
            case RETRIES_USED_UP -> "Every try failed, and its dead letter no longer waits";
            default ->
                outcome.status().equals("deferred") ? "The last try failed, and it is tried again" : "It was not sent";
        };
    }
}
