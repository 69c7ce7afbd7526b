package dev.tipoff.delivery.channel.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.core.publication.Publication;

/** @param key what its Message-ID is made of: the same for every attempt at this mail, and for no other */
public record OutgoingMail(
        String key,
        Publication publication,
        EmailAddress to,
        String subject,
        String text,
        String html,
        String unsubscribeUrl) {

    private static final int HEADERS = 5000;
    private static final int LINE = 73;

    /**
     * Two publications' digests of one window are two mails, and their senders may share a domain. So the key names it.
     *
     * @param name tells the mail from the subscriber's others
     */
    public static String key(String subscriberId, String name, Publication publication) {
        return subscriberId + "\n" + name + (publication.isDefault() ? "" : "\n" + publication.name());
    }

    /** The part before the @. Whoever knows the key can work it out, so it proves nothing. */
    public static String messageId(Prefix prefix, String key) {
        return Sha256.key(prefix.value(), key);
    }

    String subscriberId() {
        return key.lines().findFirst().orElseThrow();
    }

    /** No less than its size on the wire, where both parts may be quoted-printable. */
    public int encodedSize() {
        return HEADERS + encodedSize(text) + encodedSize(html);
    }

    private static int encodedSize(String part) {
        int size = 0;
        for (byte b : part.getBytes(UTF_8)) {
            size += b < ' ' || b == '=' ? 3 : 1;
        }
        return size + 3 * size / LINE;
    }
}
