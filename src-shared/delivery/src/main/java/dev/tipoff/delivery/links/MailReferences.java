package dev.tipoff.delivery.links;

import dev.tipoff.core.alert.EmailAddress;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Signs what a mail says of itself, and reads that when the mail is returned. So nothing is stored for a mail that arrives. */
@Singleton
public class MailReferences {
    private static final String HEADER = "returned";
    private static final String ENVELOPE = "envelope";

    private final Tokens tokens;

    @Inject
    MailReferences(LinkSettings settings) {
        this(settings.secrets().orElse(List.of()));
    }

    public MailReferences(List<String> secrets) {
        this.tokens = new Tokens(secrets);
    }

    public String sign(MailReference mail) {
        return tokens.sign(
                HEADER,
                List.of(
                        mail.subscriberId(),
                        mail.emailHash(),
                        mail.mailId(),
                        Long.toString(mail.sentAt().getEpochSecond())));
    }

    public Optional<MailReference> verify(String token) {
        return tokens.verify(HEADER, token)
                .map(fields -> new MailReference(
                        fields.get(0),
                        fields.get(1),
                        fields.get(2),
                        Instant.ofEpochSecond(Long.parseLong(fields.get(3)))));
    }

    /** For the envelope's sender, which has no room for more than the mail's id and a signature, and may lose its letter case. */
    public String envelopeTag(String mailId, EmailAddress to) {
        return tags(mailId, to).get(0);
    }

    /** The mail's id, if that mail went to this address. */
    public Optional<String> verifyEnvelopeTag(String tag, EmailAddress to) {
        String mailId = tag.substring(0, Math.min(tag.length(), MailReference.ID_LENGTH));
        return tags(mailId, to).stream().anyMatch(own -> Tokens.same(own, tag))
                ? Optional.of(mailId)
                : Optional.empty();
    }

    private List<String> tags(String mailId, EmailAddress to) {
        return tokens.shortSignatures(ENVELOPE, mailId + to.hash()).stream()
                .map(signature -> mailId + signature)
                .toList();
    }
}
