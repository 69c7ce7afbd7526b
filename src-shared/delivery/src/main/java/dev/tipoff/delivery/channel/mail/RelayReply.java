package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.delivery.channel.mail.Diagnosis.Cause;
import dev.tipoff.store.relay.SmtpStep;
import io.vertx.ext.mail.SMTPException;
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

    /** RFC 3463: an address, a mailbox, the size or the content. */
    private static final Pattern ABOUT_MAIL_CODES = Pattern.compile(".\\.(1\\.[1-6]|2\\.\\d+|3\\.4|6\\.\\d+)");

    private static final Pattern MAILBOX_CODES = Pattern.compile("5\\.(1\\.[1236]|2\\.1)");

    /** The client tells the steps of a refused send apart only by the start of its message. */
    static RelayReply of(Throwable failure, SmtpTransaction transaction) {
        String message = String.valueOf(failure.getMessage());
        String detail = Diagnosis.quote(
                message,
                transaction.recipients().stream().map(EmailAddress::value).toList());
        if (!(failure instanceof SMTPException refusal)) {
            return message.startsWith("message exceeds")
                    ? new RelayReply(SmtpStep.CONTENT, Meaning.ABOUT_MAIL, false, detail)
                    : unanswered(Meaning.TRY_AGAIN, detail, transaction);
        }
        SmtpStep step = step(message);
        Diagnosis diagnosis = Diagnosis.of("", String.join(" ", refusal.getReplyMessages()));
        return new RelayReply(step, meaning(refusal.getReplyCode(), diagnosis, step), false, detail);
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

    /** Only the answer to RCPT TO says whose mailbox is gone. A disabled one counts where the code leaves no doubt that it is the reader's. */
    private static Meaning meaning(int code, Diagnosis diagnosis, SmtpStep step) {
        Cause cause = diagnosis.cause();
        boolean hasMailboxCode = MAILBOX_CODES.matcher(diagnosis.status()).matches();
        if (step == SmtpStep.RECIPIENT
                && code >= 500
                && (cause == Cause.NO_MAILBOX || (cause == Cause.DISABLED && hasMailboxCode))) {
            return Meaning.NO_MAILBOX;
        }
        if (code != 421
                && !hasMailboxCode
                && (cause == Cause.FULL
                        || cause == Cause.GREYLISTED
                        || ABOUT_MAIL_CODES.matcher(diagnosis.status()).matches())) {
            return Meaning.ABOUT_MAIL;
        }
        return code == 421 || cause == Cause.THROTTLED ? Meaning.TRY_AGAIN : Meaning.OTHER;
    }
}
