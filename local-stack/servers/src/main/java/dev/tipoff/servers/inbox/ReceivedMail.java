package dev.tipoff.servers.inbox;

import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeUtility;
import jakarta.mail.util.SharedByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** One mail to one recipient, as it came over SMTP. It is parsed only when asked. */
public final class ReceivedMail {
    private static final Session SESSION = utf8Session();

    private final String recipient;
    private final byte[] raw;
    private final Instant receivedAt;
    private @Nullable MimeMessage parsed;

    public ReceivedMail(String recipient, byte[] raw, Instant receivedAt) {
        this.recipient = recipient;
        this.raw = raw;
        this.receivedAt = receivedAt;
    }

    /** The envelope's recipient. */
    public String recipient() {
        return recipient;
    }

    /** The message as sent. Not a copy. */
    public byte[] raw() {
        return raw;
    }

    public Instant receivedAt() {
        return receivedAt;
    }

    /** Decoded; empty if there is none. */
    public String subject() {
        return read(message -> Objects.toString(message.getSubject(), ""));
    }

    /** The first header of that name, unfolded and otherwise as sent. */
    public @Nullable String header(String name) {
        return read(message -> Optional.ofNullable(message.getHeader(name, null)))
                .map(value -> MimeUtility.unfold(value).strip())
                .orElse(null);
    }

    /** The decoded text part; empty if there is none. */
    public String text() {
        return read(message -> body(message, "text/plain"));
    }

    /** The decoded HTML part; empty if there is none. */
    public String html() {
        return read(message -> body(message, "text/html"));
    }

    @Override
    public String toString() {
        return "mail to " + recipient + ": " + subject();
    }

    private static String body(Part part, String type) throws MessagingException, IOException {
        if (part.isMimeType(type)) {
            return part.getContent().toString();
        }
        if (part.isMimeType("multipart/*") && part.getContent() instanceof Multipart parts) {
            for (int i = 0; i < parts.getCount(); i++) {
                String body = body(parts.getBodyPart(i), type);
                if (!body.isEmpty()) {
                    return body;
                }
            }
        }
        return "";
    }

    private synchronized <T> T read(Reading<T> reading) {
        try {
            if (parsed == null) {
                parsed = new MimeMessage(SESSION, new SharedByteArrayInputStream(raw));
            }
            return reading.from(parsed);
        } catch (MessagingException | IOException e) {
            throw new IllegalStateException("The mail to " + recipient + " is not valid MIME: " + e.getMessage(), e);
        }
    }

    private static Session utf8Session() {
        Properties properties = new Properties();
        properties.setProperty("mail.mime.allowutf8", "true");
        return Session.getInstance(properties);
    }

    private interface Reading<T> {
        T from(MimeMessage message) throws MessagingException, IOException;
    }
}
