package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.delivery.links.MailReference;
import dev.tipoff.delivery.links.MailReferences;
import io.quarkus.mailer.Mail;
import io.quarkus.mailer.runtime.MailersRuntimeConfig;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;

/** Puts a mail's signed reference wherever a bounce or a provider's event will bring it back from. */
@Singleton
public class ReturnHeaders {
    public static final String REFERENCE = "X-Tipoff-Reference";

    /** The name of the reference among a provider's custom fields. Postmark has it in pieces, numbered from 1. */
    public static final String FIELD = "tipoff";

    private static final int POSTMARK_VALUE_LENGTH = 80;

    /** Of the 64 characters before the @, the tag takes 37. */
    private static final int LONGEST_VERP_MAILBOX = 27;

    private final BounceSettings settings;
    private final MailReferences references;
    private final Prefix prefix;
    private final Optional<EmailAddress> verpBase;

    ReturnHeaders(MailSettings mail, MailersRuntimeConfig mailers, MailReferences references, Prefix prefix) {
        this.settings = mail.bounces();
        this.references = references;
        this.prefix = prefix;
        this.verpBase = MailerProducer.settingsIn(mailers)
                .bounceAddress()
                .filter(any -> settings.verp())
                .map(ReturnHeaders::parse);
        if (settings.verp()
                && verpBase.filter(base -> base.value().matches("[^+]{1," + LONGEST_VERP_MAILBOX + "}@.*"))
                        .isEmpty()) {
            throw new BadInput("tipoff.mail.bounces.verp needs a tipoff.mail.bounces.address with at most "
                    + LONGEST_VERP_MAILBOX + " characters before its @, and no + among them.");
        }
    }

    Mail addTo(Mail message, OutgoingMail mail, Instant now) {
        String mailId = OutgoingMail.messageId(prefix, mail.key()).substring(0, MailReference.ID_LENGTH);
        String token =
                references.sign(new MailReference(mail.subscriberId(), mail.to().hash(), mailId, now));
        message.addHeader(REFERENCE, token);
        if (settings.postmark().passwords().isPresent()) {
            for (int piece = 0; piece * POSTMARK_VALUE_LENGTH < token.length(); piece++) {
                int from = piece * POSTMARK_VALUE_LENGTH;
                message.addHeader(
                        "X-PM-Metadata-" + FIELD + (piece + 1),
                        token.substring(from, Math.min(token.length(), from + POSTMARK_VALUE_LENGTH)));
            }
        }
        String field = "{\"" + FIELD + "\": \"" + token + "\"}";
        if (settings.sendgrid().verificationKeys().isPresent()) {
            message.addHeader("X-SMTPAPI", "{\"unique_args\": " + field + "}");
        }
        if (settings.mailgun().signingKeys().isPresent()) {
            message.addHeader("X-Mailgun-Variables", field);
        }
        verpBase.ifPresent(base -> message.setBounceAddress(
                base.value().replace("@", "+" + references.envelopeTag(mailId, mail.to()) + "@")));
        return message;
    }

    /** The mail client also takes an address with a name. */
    private static EmailAddress parse(String address) {
        try {
            return EmailAddress.parse(address.replaceFirst(".*<(.*)>\\s*", "$1"));
        } catch (BadInput e) {
            throw new BadInput(
                    "Set tipoff.mail.bounces.address to an address such as bounces@example.org. " + e.getMessage());
        }
    }
}
