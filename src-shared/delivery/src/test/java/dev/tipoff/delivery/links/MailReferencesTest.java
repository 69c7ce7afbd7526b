package dev.tipoff.delivery.links;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.alert.EmailAddress;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class MailReferencesTest {
    private static final String OLD = "the secret of last year";
    private static final String NEW = "the secret of this year";
    private static final EmailAddress ADA = EmailAddress.parse("ada@example.org");
    private static final MailReference MAIL =
            new MailReference("leser-ü", ADA.hash(), "0123456789abcdef", Instant.parse("2026-01-05T09:00:00Z"));

    private final MailReferences before = new MailReferences(List.of(OLD));
    private final MailReferences during = new MailReferences(List.of(NEW, OLD));
    private final MailReferences after = new MailReferences(List.of(NEW));

    @Test
    void aReferenceHoldsForAsLongAsItsSecretIsListed() {
        assertThat(during.verify(before.sign(MAIL))).contains(MAIL);
        assertThat(after.verify(during.sign(MAIL))).contains(MAIL);
        assertThat(after.verify(before.sign(MAIL))).isEmpty();
    }

    @Test
    void soDoesAnEnvelopesTagAndOnlyForItsAddress() {
        String tag = before.envelopeTag(MAIL.mailId(), ADA);

        assertThat(during.verifyEnvelopeTag(tag, EmailAddress.parse("ADA@example.org")))
                .contains(MAIL.mailId());
        assertThat(during.verifyEnvelopeTag(tag, EmailAddress.parse("bea@example.org")))
                .isEmpty();
        assertThat(after.verifyEnvelopeTag(tag, ADA)).isEmpty();
    }
}
