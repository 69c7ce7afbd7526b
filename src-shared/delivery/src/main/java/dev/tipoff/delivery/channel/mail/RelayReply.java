package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.store.relay.SmtpStep;
import dev.tipoff.text.OneLine;
import io.vertx.ext.mail.SMTPException;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How one SMTP transaction ended, going by its words alone. Whom a refusal is about is for {@link FailureTriage} to say.
 *
 * @param step where it failed, or the last one that it passed
 * @param delivered whether the relay was given all of the mail and did not refuse it, so that it may deliver it
 * @param detail the relay's words, without the addresses in them
 */
record RelayReply(SmtpStep step, Meaning meaning, boolean delivered, String detail) {

    enum Meaning {
        ACCEPTED,
        NO_MAILBOX,
        /** It names something else that is wrong with this mailbox or this mail. */
        ABOUT_MAIL,
        /** It throttles us, or the connection broke. */
        TRY_AGAIN,
        TIMED_OUT,
        OTHER
    }

    static final RelayReply ACCEPTED = new RelayReply(SmtpStep.CONTENT, Meaning.ACCEPTED, true, "");

    private static final Pattern ADDRESS = Pattern.compile("<?[^\\s<>]+@[^\\s<>]+>?");
    private static final Pattern ENHANCED_CODE =
            Pattern.compile("(?:^\\d{3}[ -]#?|\\(#)([45]\\.\\d{1,3}\\.\\d{1,3})\\b");

    /** RFC 3463: no such mailbox or system, bad syntax, moved, no mail for that domain, disabled. */
    private static final Set<String> NO_MAILBOX_CODES = Set.of("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1");

    private static final Set<String> VAGUE_CODES = Set.of("", "5.0.0", "5.1.0");
    private static final Pattern NO_MAILBOX_WORDS =
            Pattern.compile("(?i)(no such|unknown|invalid|non-?existent) (user|mailbox|recipient)|no mailbox"
                    + "|(user|mailbox|recipient|address) (is )?(unknown|not found|does not exist|doesn't exist)");

    /** Some relays give the codes of a missing mailbox for a sender whom they refuse, or for a mailbox that is busy. */
    private static final Pattern NOT_MISSING = Pattern.compile(
            "(?i)sender|\\bfrom\\b|auth|log ?in|password|credential|spam|block|blacklist|policy|quota|full|\\brate\\b");

    private static final Pattern ABOUT_MAIL_CODES = Pattern.compile(".\\.(1\\.[1-6]|2\\.\\d+|3\\.4|6\\.\\d+)");
    private static final Pattern ABOUT_MAIL_WORDS = Pattern.compile("(?i)gr[ae]y-?list|mailbox\\S* (is )?full");
    private static final Set<String> THROTTLING_CODES = Set.of("4.3.1", "4.3.2", "4.4.5", "4.7.28");
    private static final Pattern THROTTLING_WORDS = Pattern.compile(
            "(?i)throttl|\\brate\\b|ratelimit|too (many|fast)|slow down|(sending|message|daily|hourly) (quota|limit)");

    /** The client tells the steps of a refused send apart only by the start of its message. */
    static RelayReply of(Throwable failure, SmtpTransaction transaction) {
        String message = String.valueOf(failure.getMessage());
        String detail = OneLine.of(withoutAddresses(message, transaction.recipients()), 300);
        if (!(failure instanceof SMTPException refusal)) {
            return message.startsWith("message exceeds")
                    ? new RelayReply(SmtpStep.CONTENT, Meaning.ABOUT_MAIL, false, detail)
                    : unanswered(Meaning.TRY_AGAIN, detail, transaction);
        }
        SmtpStep step = step(message);
        String words =
                ADDRESS.matcher(String.join(" ", refusal.getReplyMessages())).replaceAll("");
        return new RelayReply(step, meaning(refusal.getReplyCode(), words, step), false, detail);
    }

    /** For a probe that the relay had nothing against. */
    static RelayReply passed(SmtpStep step) {
        return new RelayReply(step, Meaning.ACCEPTED, false, "");
    }

    static RelayReply unanswered(Meaning meaning, String detail, SmtpTransaction transaction) {
        boolean delivered = transaction.hasSentContent();
        return new RelayReply(
                transaction.step(),
                meaning,
                delivered,
                delivered ? "it was given the whole mail, and then: " + detail : detail);
    }

    boolean isAccepted() {
        return meaning == Meaning.ACCEPTED;
    }

    boolean namesMailbox() {
        return meaning == Meaning.NO_MAILBOX || meaning == Meaning.ABOUT_MAIL;
    }

    /** Whether the relay had been told whom the mail is for. Until then, it treats all mail alike. */
    boolean dependsOnMail() {
        return step.isAfter(SmtpStep.SENDER);
    }

    private static SmtpStep step(String message) {
        if (message.startsWith("DATA command") || message.startsWith("sending data")) {
            return SmtpStep.CONTENT;
        }
        if (message.startsWith("recipient address")) {
            return SmtpStep.RECIPIENT;
        }
        return message.startsWith("sender address") ? SmtpStep.SENDER : SmtpStep.CONNECTION;
    }

    private static Meaning meaning(int code, String words, SmtpStep step) {
        Matcher found = ENHANCED_CODE.matcher(words);
        String enhanced = found.find() ? found.group(1) : "";
        boolean missing = NO_MAILBOX_CODES.contains(enhanced)
                || (VAGUE_CODES.contains(enhanced)
                        && NO_MAILBOX_WORDS.matcher(words).find());
        if (step == SmtpStep.RECIPIENT
                && code >= 500
                && missing
                && !NOT_MISSING.matcher(words).find()) {
            return Meaning.NO_MAILBOX;
        }
        if (code != 421
                && !missing
                && (ABOUT_MAIL_CODES.matcher(enhanced).matches()
                        || ABOUT_MAIL_WORDS.matcher(words).find())) {
            return Meaning.ABOUT_MAIL;
        }
        return code == 421
                        || THROTTLING_CODES.contains(enhanced)
                        || THROTTLING_WORDS.matcher(words).find()
                ? Meaning.TRY_AGAIN
                : Meaning.OTHER;
    }

    /** The words outlive an erasure, and some relays name a mailbox without its domain. */
    private static String withoutAddresses(String text, List<EmailAddress> recipients) {
        String rest = ADDRESS.matcher(text).replaceAll("(address)");
        for (EmailAddress recipient : recipients) {
            String mailbox = recipient.value().substring(0, recipient.value().lastIndexOf('@'));
            rest = rest.replaceAll("(?iU)(?<!\\w)" + Pattern.quote(mailbox) + "(?!\\w)", "(address)");
        }
        return rest;
    }
}
