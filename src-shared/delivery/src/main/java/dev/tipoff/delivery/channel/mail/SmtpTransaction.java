package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.store.relay.SmtpStep;
import io.netty.channel.Channel;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** How far one send or probe has come, as {@link SmtpObserver} saw it. */
final class SmtpTransaction {
    private final List<EmailAddress> recipients;
    private final CompletableFuture<Void> named = new CompletableFuture<>();
    private @Nullable Channel connection;
    private SmtpStep step = SmtpStep.CONNECTION;
    private int recipientsNamed;
    private boolean sentContent;

    SmtpTransaction(List<EmailAddress> recipients) {
        this.recipients = recipients;
    }

    List<EmailAddress> recipients() {
        return recipients;
    }

    /** For the observer to complete when the first recipient has been named, or never will be. */
    CompletableFuture<Void> named() {
        return named;
    }

    /** A transaction is known by its first recipient, so until that is named this is the connection. */
    synchronized SmtpStep step() {
        return step;
    }

    synchronized int recipientsNamed() {
        return recipientsNamed;
    }

    synchronized boolean hasSentContent() {
        return sentContent;
    }

    /** Whether this is the transaction that the command is the first RCPT TO of. If so, it is on that connection. */
    synchronized boolean adopt(String command, Channel on) {
        if (connection != null
                || recipients.isEmpty()
                || !command.contains("<" + recipients.get(0).value() + ">")) {
            return false;
        }
        connection = on;
        return true;
    }

    synchronized void namedRecipient() {
        step = SmtpStep.RECIPIENT;
        recipientsNamed++;
    }

    synchronized void beganContent() {
        step = SmtpStep.CONTENT;
    }

    synchronized void endedContent() {
        sentContent = true;
    }

    /** So that a send which has timed out goes no further. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the end of the connection.
    synchronized void abort() {
        if (connection != null) {
            connection.close();
        }
    }
}
