package dev.tipoff.delivery.channel.mail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.store.relay.SmtpStep;
import io.vertx.ext.mail.SMTPException;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelayReplyTest {
    private final SmtpTransaction transaction = new SmtpTransaction(List.of(EmailAddress.parse("ada@example.org")));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            recipient address | 550 5.1.1 <sender@example.org>: User unknown in relay recipient table | RECIPIENT | NO_MAILBOX
            recipient address | 550 No such user here                                      | RECIPIENT  | NO_MAILBOX
            recipient address | 550 sorry, no mailbox here by that name (#5.1.1)           | RECIPIENT  | NO_MAILBOX
            recipient address | 550 5.1.1 Ada... User unknown                              | RECIPIENT  | NO_MAILBOX
            recipient address | 553 5.1.3 Bad recipient address syntax                     | RECIPIENT  | NO_MAILBOX
            recipient address | 550 5.2.1 The account is disabled                          | RECIPIENT  | NO_MAILBOX
            recipient address | 550 5.2.1 The user gets mail at a rate that is too high    | RECIPIENT  | TRY_AGAIN
            recipient address | 552 5.2.2 Mailbox full                                     | RECIPIENT  | ABOUT_MAIL
            recipient address | 452 4.2.2 Too many messages in this mailbox                | RECIPIENT  | ABOUT_MAIL
            recipient address | 450 4.1.1 Unverified address                               | RECIPIENT  | ABOUT_MAIL
            recipient address | 451 4.7.1 Greylisted, try again later                      | RECIPIENT  | ABOUT_MAIL
            recipient address | 550 5.7.1 Rejected by policy                               | RECIPIENT  | OTHER
            recipient address | 550 Blocked as spam                                        | RECIPIENT  | OTHER
            sending data      | 550 5.1.1 Some recipient is unknown                        | CONTENT    | OTHER
            sending data      | 554 5.6.0 Content rejected                                 | CONTENT    | ABOUT_MAIL
            recipient address | 554 5.7.1 <a@example.org>: Relay access denied             | RECIPIENT  | OTHER
            recipient address | 550 relay not permitted                                    | RECIPIENT  | OTHER
            recipient address | 550 5.1.0 <us@example.org>: Sender address rejected: User unknown | RECIPIENT | OTHER
            recipient address | 550 Invalid user or password                               | RECIPIENT  | OTHER
            recipient address | 530 5.7.0 Must issue a STARTTLS command first              | RECIPIENT  | OTHER
            recipient address | 550 SMTP AUTH is required for message submission on port 587 | RECIPIENT | OTHER
            recipient address | 550 Account suspended                                      | RECIPIENT  | OTHER
            recipient address | 550 Your credentials have expired                          | RECIPIENT  | OTHER
            recipient address | 550 Outgoing mail from "example.org" has been suspended.   | RECIPIENT  | OTHER
            recipient address | 550 Rejected relay attempt                                 | RECIPIENT  | OTHER
            recipient address | 553 Mail from must equal authorized user                   | RECIPIENT  | OTHER
            recipient address | 553 sorry, that domain isn't in my list of allowed rcpthosts (#5.7.1) | RECIPIENT | OTHER
            recipient address | 454 4.7.1 <a@example.org>: Relay access denied             | RECIPIENT  | OTHER
            recipient address | 550 5.7.133 RESOLVER.RST.SenderNotAuthenticatedForGroup    | RECIPIENT  | OTHER
            recipient address | 421 Closing                                                | RECIPIENT  | TRY_AGAIN
            recipient address | 450 4.7.1 Error: too many messages                         | RECIPIENT  | TRY_AGAIN
            sending data      | 454 Throttling failure: Maximum sending rate exceeded      | CONTENT    | TRY_AGAIN
            sending data      | 554 Message rejected: Email address is not verified        | CONTENT    | OTHER
            DATA command      | 451 4.7.1 Rate limit exceeded                              | CONTENT    | TRY_AGAIN
            sender address    | 550 5.1.1 No such user                                     | SENDER     | OTHER
            AUTH PLAIN failed | 535 5.7.8 Bad credentials                                  | CONNECTION | OTHER
            """)
    void onlyWordsThatSaySoMeanThatAMailboxIsGone(String at, String words, SmtpStep step, RelayReply.Meaning meaning) {
        RelayReply reply = RelayReply.of(
                new SMTPException(at + " not accepted", Integer.parseInt(words.substring(0, 3)), List.of(words), false),
                transaction);

        assertThat(reply).isEqualTo(new RelayReply(step, meaning, false, reply.detail()));
        assertThat(reply.detail()).contains(words.substring(0, 3)).doesNotContainIgnoringCase("@", "ada");
    }

    @Test
    void aConnectionThatIsLostBeforeTheRecipientIsNamedIsNoMailsFault() {
        assertThat(RelayReply.of(new IOException("Connection reset"), transaction)
                        .dependsOnMail())
                .isFalse();
    }
}
