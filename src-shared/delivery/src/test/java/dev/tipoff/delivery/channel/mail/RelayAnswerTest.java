package dev.tipoff.delivery.channel.mail;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.ext.mail.SMTPException;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelayAnswerTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            recipient address | 550 5.1.1 <sender@example.org>: User unknown in relay recipient table | BAD_ADDRESS
            recipient address | 550 No such user here                                      | BAD_ADDRESS
            recipient address | 553 5.1.3 Bad recipient address syntax                     | BAD_ADDRESS
            recipient address | 550 5.2.1 The account is disabled                          | BAD_ADDRESS
            recipient address | 552 5.2.2 Mailbox full                                     | REFUSED
            recipient address | 452 4.2.2 Too many messages in this mailbox                | REFUSED
            recipient address | 450 4.1.1 Unverified address                               | REFUSED
            recipient address | 451 4.7.1 Greylisted, try again later                      | REFUSED
            recipient address | 550 5.7.1 Rejected by policy                               | REFUSED
            recipient address | 550 Blocked as spam                                        | REFUSED
            sending data      | 550 5.1.1 Some recipient is unknown                        | REFUSED
            sending data      | 554 5.6.0 Content rejected                                 | REFUSED
            recipient address | 554 5.7.1 <a@example.org>: Relay access denied             | UNAVAILABLE
            recipient address | 550 relay not permitted                                    | UNAVAILABLE
            recipient address | 550 5.1.0 <us@example.org>: Sender address rejected        | UNAVAILABLE
            recipient address | 530 5.7.0 Must issue a STARTTLS command first              | UNAVAILABLE
            recipient address | 421 Closing                                                | UNAVAILABLE
            recipient address | 450 4.7.1 Error: too many messages                         | UNAVAILABLE
            sending data      | 454 Throttling failure: Maximum sending rate exceeded      | UNAVAILABLE
            sending data      | 554 Message rejected: Email address is not verified        | UNAVAILABLE
            DATA command      | 451 4.7.1 Rate limit exceeded                              | UNAVAILABLE
            sender address    | 550 5.1.1 No such user                                     | UNAVAILABLE
            AUTH PLAIN failed | 535 5.7.8 Bad credentials                                  | UNAVAILABLE
            """)
    void onlyAnAddressErrorIsFinalAndTheRelaysOwnTroubleIsNobodysRefusal(
            String step, String reply, RelayAnswer.Kind kind) {
        RelayAnswer answer = RelayAnswer.of(new SMTPException(
                step + " not accepted", Integer.parseInt(reply.substring(0, 3)), List.of(reply), false));
        assertThat(answer.kind()).isEqualTo(kind);
        assertThat(answer.detail()).contains(reply.substring(0, 3)).doesNotContain("@");
    }

    @Test
    void aLostConnectionIsAnOutage() {
        assertThat(RelayAnswer.of(new IOException("Connection reset")).kind()).isEqualTo(RelayAnswer.Kind.UNAVAILABLE);
    }
}
