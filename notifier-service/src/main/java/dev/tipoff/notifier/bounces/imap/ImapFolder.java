package dev.tipoff.notifier.bounces.imap;

import dev.tipoff.delivery.channel.mail.BounceSettings.Imap;
import dev.tipoff.notifier.bounces.mime.ReturnedMail;
import jakarta.mail.Flags;
import jakarta.mail.Folder;
import jakarta.mail.FolderClosedException;
import jakarta.mail.Message;
import jakarta.mail.MessageRemovedException;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.search.FlagTerm;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import javax.net.ssl.SSLSocketFactory;
import org.eclipse.angus.mail.imap.IMAPMessage;
import org.eclipse.angus.mail.imap.IMAPStore;

/**
 * One connection to the bounce mailbox. Every call blocks.
 *
 * <p>A mail that is dealt with gets a keyword, so it makes no difference what a person has opened. Where the server keeps
 * no keywords, the mark is {@code \Seen}.
 */
final class ImapFolder {
    static final String KEYWORD = "TipoffHandled";

    private static final String TIMEOUT_MILLIS = "20000";

    private final Imap settings;
    private final IMAPStore store;
    private final Folder folder;
    private final Flags mark;

    ImapFolder(Imap settings, SSLSocketFactory tls, boolean checksHostName) throws MessagingException {
        this.settings = settings;
        this.store = new IMAPStore(Session.getInstance(properties(settings, tls, checksHostName)), null);
        try {
            store.connect(
                    settings.host().orElseThrow(),
                    port(settings),
                    settings.username().orElseThrow(),
                    settings.password().orElseThrow());
            this.folder = store.getFolder(settings.folder());
            folder.open(Folder.READ_WRITE);
        } catch (MessagingException e) {
            store.close();
            throw e;
        }
        Flags kept = folder.getPermanentFlags();
        this.mark = kept.contains(Flags.Flag.USER) || kept.contains(KEYWORD)
                ? new Flags(KEYWORD)
                : new Flags(Flags.Flag.SEEN);
    }

    static int port(Imap settings) {
        return settings.port().orElse(settings.security() == Imap.Security.TLS ? 993 : 143);
    }

    static boolean isDisconnection(Throwable failure) {
        return failure instanceof FolderClosedException || failure.getCause() instanceof FolderClosedException;
    }

    List<Message> waiting() throws MessagingException {
        return List.of(folder.search(new FlagTerm(mark, false)));
    }

    /** Its start, which is all that is read of a large one. Nothing where another notifier has removed it. */
    Optional<byte[]> read(Message message) throws MessagingException, IOException {
        try (InputStream content = ((IMAPMessage) message).getMimeStream()) {
            return Optional.of(content.readNBytes(ReturnedMail.BYTES_READ));
        } catch (MessagingException | IOException e) {
            if (message.isExpunged()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** @param isReport false for any other mail, which stays, and unread: it may be a reader's answer */
    void markHandled(Message message, boolean isReport) throws MessagingException {
        Flags flags = new Flags(mark);
        if (isReport) {
            flags.add(Flags.Flag.SEEN);
            if (settings.delete()) {
                flags.add(Flags.Flag.DELETED);
            }
        }
        try {
            message.setFlags(flags, true);
        } catch (MessageRemovedException byAnotherNotifier) {
            // It is handled all the same.
        }
    }

    void close() throws MessagingException {
        try {
            if (folder.isOpen()) {
                folder.close(settings.delete());
            }
        } finally {
            store.close();
        }
    }

    private static Properties properties(Imap settings, SSLSocketFactory tls, boolean checksHostName) {
        Properties all = new Properties();
        String startTls = String.valueOf(settings.security() == Imap.Security.STARTTLS);
        all.setProperty("mail.imap.ssl.enable", String.valueOf(settings.security() == Imap.Security.TLS));
        all.setProperty("mail.imap.starttls.enable", startTls);
        all.setProperty("mail.imap.starttls.required", startTls);
        all.put("mail.imap.ssl.socketFactory", tls);
        all.setProperty("mail.imap.ssl.checkserveridentity", String.valueOf(checksHostName));
        // A certificate that our configuration refuses would be tried again with the platform's authorities.
        all.setProperty("mail.imap.socketFactory.fallback", "false");
        all.setProperty("mail.imap.connectiontimeout", TIMEOUT_MILLIS);
        all.setProperty("mail.imap.timeout", TIMEOUT_MILLIS);
        all.setProperty("mail.imap.peek", "true");
        all.setProperty("mail.imap.fetchsize", "131072");
        return all;
    }
}
