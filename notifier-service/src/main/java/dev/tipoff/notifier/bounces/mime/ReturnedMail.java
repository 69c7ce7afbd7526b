package dev.tipoff.notifier.bounces.mime;

import dev.tipoff.delivery.channel.mail.Diagnosis;
import dev.tipoff.notifier.bounces.BounceReport;
import dev.tipoff.notifier.bounces.BounceVerdict;
import dev.tipoff.notifier.bounces.MailTraces;
import dev.tipoff.notifier.bounces.mime.MailParts.TextPart;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Classifies a mail that has come back. Only what its writer says counts, and never the enclosed original, whose article
 * may be about anything. A mail that is neither a report nor from a mail system is {@code none}, whatever its words.
 */
public final class ReturnedMail {
    /** A report and the original's headers come first, and only a long original after them. */
    public static final int BYTES_READ = 512 * 1024;

    private static final int LONGEST_NOTICE = 20_000;
    private static final int MOST_PASSAGES = 20;

    private static final Pattern ORIGINAL_TYPE = Pattern.compile("\\w+/(rfc822|global)(-headers)?");
    private static final Pattern FIELDS_TYPE = Pattern.compile("message/((global-)?delivery-status|feedback-report)");
    private static final Pattern ORIGINAL_IN_TEXT = Pattern.compile(
            "(?im)^[> \\t]*+((Return-Path|Received|DKIM-Signature|MIME-Version|List-Unsubscribe):"
                    + "|\\W{2,80}+.{0,40}(original (message|mail)|copy of|below this line|message headers?|unsent message))");
    private static final Pattern SUBJECT_LINE = Pattern.compile("(?im)^[> \\t]*+Subject:.*");

    private static final Pattern MAIL_SYSTEM =
            Pattern.compile("(?i)mailer[-_ ]?daemon|post_?master|mail delivery (sub)?system|^<>$");
    private static final Pattern FAILURE_SUBJECT = Pattern.compile(
            "(?i)^\\W*(undeliver|returned mail|failure notice|non-?delivery|unzustellbar|non remis|no se puede entregar"
                    + "|(mail |message )?delivery (status|fail|has failed|notification|problem|error|report)|mail (system error|failure))");
    private static final Pattern REPLY_SUBJECT =
            Pattern.compile("(?i)^\\W*((re|fwd?|aw|wg):|auto(matic)?[- ]?(reply|response)|out of (the )?office)");
    private static final Pattern FAILURE_WORDS = Pattern.compile(
            "(?i)undeliver|(not|n't|unable to|failed to) (be |been )?deliver|delivery .{0,40}fail|did not reach|permanent (error|fail)");
    private static final Pattern DELAY = Pattern.compile(
            "(?i)warning (message )?only|only a (temporary failure )?warning|(has|have) not yet been delivered|has been delayed"
                    + "|will (be retried|(keep|continue) (re)?trying|retry)|do not need to resend");

    /** From the line with a reply's code to the end of its paragraph. */
    private static final Pattern SMTP_REPLY = Pattern.compile(
            "(?m)^.{0,300}?(?<![\\w.:/=+-])([45][0-7]\\d[ :-]|[45]\\.[0-7]\\.\\d{1,3}(?![\\w.])).*(\\R.*\\S.*){0,8}");

    private static final Pattern PARAGRAPH_BREAK = Pattern.compile("\\n[ \\t]*+\\n|\\u2029");

    /** RFC 5965 and 6650. The others report a failed signature, or that a mail is not spam. */
    private static final Set<String> COMPLAINTS = Set.of("abuse", "fraud", "virus", "other", "opt-out");

    private final MailParts mail;
    private final String notice;
    private final String fields;
    private final MailTraces traces;

    public ReturnedMail(byte[] raw) {
        this.mail = new MailParts(raw, Math.min(raw.length, BYTES_READ));
        List<TextPart> own = mail.all().stream()
                .takeWhile(part -> !ORIGINAL_TYPE.matcher(part.type()).matches())
                .toList();
        this.notice = beforeOriginal(textOf(own.stream().filter(part -> !isFields(part))));
        String declared = textOf(mail.all().stream().filter(ReturnedMail::isFields));
        this.fields = declared.isBlank() && isFromMailSystem() ? notice : cut(declared);
        this.traces = MailTraces.in(textOf(mail.all().stream()) + "\n" + mail.headerLines());
    }

    /** False for what has none of a mail's headers, such as JSON. */
    public boolean isMail() {
        return Stream.of("From", "To", "Subject", "Date", "Received", "Content-Type")
                .anyMatch(name -> !mail.header(name).isEmpty());
    }

    public BounceReport report() {
        return complaint().or(this::deliveryStatus).or(this::inOwnWords).orElse(BounceReport.NONE);
    }

    /** Outlook.com's reports only enclose the mail, with a header of their own. */
    private Optional<BounceReport> complaint() {
        String type = field(fields, "Feedback-Type").toLowerCase(Locale.ROOT);
        if (type.isEmpty()) {
            return mail.header("Subject").toLowerCase(Locale.ROOT).startsWith("complaint about message from")
                    ? Optional.of(new BounceReport(BounceVerdict.COMPLAINT, "abuse", List.of(), traces))
                    : Optional.empty();
        }
        return Optional.of(
                COMPLAINTS.contains(type)
                        ? new BounceReport(BounceVerdict.COMPLAINT, type, List.of(), traces)
                        : BounceReport.NONE);
    }

    /** RFC 3464 has a group of fields for each recipient. Our mail has several only where it was forwarded. */
    private Optional<BounceReport> deliveryStatus() {
        return PARAGRAPH_BREAK
                .splitAsStream(fields)
                .filter(group -> !field(group, "Action").isEmpty())
                .limit(MOST_PASSAGES)
                .map(this::ofRecipient)
                .min(Comparator.comparing(BounceReport::verdict));
    }

    private BounceReport ofRecipient(String group) {
        String action = field(group, "Action").toLowerCase(Locale.ROOT);
        String status = field(group, "Status");
        if (status.startsWith("2")
                || Stream.of("deliver", "relayed", "expanded").anyMatch(action::startsWith)) {
            return BounceReport.NONE;
        }
        List<String> recipients = Stream.of("Original-Recipient", "Final-Recipient")
                .map(name -> field(group, name).replaceAll("^[\\w-]+ ?;|[<> ]", ""))
                .filter(address -> address.contains("@"))
                .distinct()
                .toList();
        String diagnostic = field(group, "Diagnostic-Code").replaceFirst("^[\\w-]+ ?; *", "");
        return failure(status, diagnostic.isEmpty() ? status : diagnostic, action.startsWith("delayed"), recipients);
    }

    private Optional<BounceReport> inOwnWords() {
        if (!isFromMailSystem()) {
            return Optional.empty();
        }
        boolean delayed = DELAY.matcher(notice.replaceAll("\\s+", " ")).find();
        boolean failed = FAILURE_SUBJECT.matcher(mail.header("Subject")).find()
                || FAILURE_WORDS.matcher(notice).find()
                || SMTP_REPLY.matcher(notice).find();
        return Optional.of(failure("", "", delayed, List.of()))
                .filter(report -> delayed || failed || report.verdict() != BounceVerdict.REFUSED);
    }

    /** The first passage that names a cause decides: the report's own field, the replies that the notice quotes, then its paragraphs. */
    private BounceReport failure(String status, String diagnostic, boolean delayed, List<String> recipients) {
        List<String> replies = Stream.concat(
                        Stream.of(diagnostic),
                        SMTP_REPLY.matcher(notice).results().map(MatchResult::group))
                .filter(reply -> !reply.isBlank())
                .limit(MOST_PASSAGES)
                .toList();
        String otherwise = replies.isEmpty() ? notice : replies.get(0);
        String words = Stream.concat(
                        replies.stream(), PARAGRAPH_BREAK.splitAsStream(notice).limit(MOST_PASSAGES))
                .filter(passage -> Diagnosis.of(status, passage).cause() != Diagnosis.Cause.UNKNOWN)
                .findFirst()
                .orElse(otherwise);
        BounceVerdict verdict = delayed
                ? BounceVerdict.TRANSIENT
                : BounceVerdict.ofFailure(Diagnosis.of(status, words), BounceVerdict.REFUSED);
        return new BounceReport(verdict, words, recipients, traces);
    }

    /**
     * Bounces and out-of-office replies alike have an empty sender and {@code Auto-Submitted} (RFC 3834). But such a reply
     * may repeat our subject, which is an article's title, so there the subject alone is not enough.
     */
    private boolean isFromMailSystem() {
        String subject = mail.header("Subject");
        boolean isReply = mail.header("Auto-Submitted").toLowerCase(Locale.ROOT).startsWith("auto-replied");
        return !REPLY_SUBJECT.matcher(subject).find()
                && (MAIL_SYSTEM.matcher(mail.header("From")).find()
                        || !mail.header("X-Failed-Recipients").isEmpty()
                        || (!isReply && FAILURE_SUBJECT.matcher(subject).find()));
    }

    private static boolean isFields(TextPart part) {
        return FIELDS_TYPE.matcher(part.type()).matches();
    }

    private static String textOf(Stream<TextPart> parts) {
        return parts.map(part -> part.text().replace("\r\n", "\n")).collect(Collectors.joining("\n\n"));
    }

    private static String beforeOriginal(String text) {
        Matcher original = ORIGINAL_IN_TEXT.matcher(cut(text));
        return SUBJECT_LINE
                .matcher(original.find() ? text.substring(0, original.start()) : cut(text))
                .replaceAll("");
    }

    private static String cut(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_NOTICE));
    }

    /** Unfolded, and empty where there is none. */
    private static String field(String group, String name) {
        Matcher found =
                Pattern.compile("(?im)^" + name + " ?:(.*(\\n[ \\t].*){0,30})").matcher(group);
        return found.find() ? found.group(1).replaceAll("\\s+", " ").strip() : "";
    }
}
