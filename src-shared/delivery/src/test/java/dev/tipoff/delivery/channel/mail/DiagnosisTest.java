package dev.tipoff.delivery.channel.mail;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosisTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            5.0.0 | 550 5.1.1 <spam-block@example.org>: unknown                       | NO_MAILBOX  | 5.1.1
            5.7.1 | 553 Invalid recipient                                             | NO_MAILBOX  | 5.7.1
            ``    | 550-5.1.1 The account does not 550-5.1.1 exist. https://x.example/policy | NO_MAILBOX | 5.1.1
            ``    | 556 5.1.10 Recipient address has null MX                          | NO_MAILBOX  | 5.1.10
            ``    | 550 Requested action not taken: mailbox unavailable               | NO_MAILBOX  | 5.0.0
            5.4.4 | ``                                                                | NO_MAILBOX  | 5.4.4
            5.4.4 | Name service error: Malformed name server reply                   | UNREACHABLE | 5.4.4
            ``    | 550 5.7.1 Requested action not taken: mailbox unavailable         | REJECTED    | 5.7.1
            ``    | 550 5.1.8 Sender address rejected: Domain not found               | REJECTED    | 5.1.8
            ``    | 550 5.1.1 Your host is on a blocklist                             | REJECTED    | 5.1.1
            5.1.1 | 552 5.2.2 No room                                                 | FULL        | 5.2.2
            ``    | 550 5.1.1 This account has been disabled                          | DISABLED    | 5.1.1
            ``    | 550 5.4.5 Daily sending quota exceeded                            | THROTTLED   | 5.4.5
            4.4.7 | ``                                                                | UNREACHABLE | 4.4.7
            ``    | host 10.5.1.1 [5.1.1.20] said: 554 No                             | UNKNOWN     | 5.0.0
            """)
    void aMissingMailboxIsFoundOnlyWhereNothingElseIsNamed(
            String field, String words, Diagnosis.Cause cause, String status) {
        assertThat(Diagnosis.of(field, words)).isEqualTo(new Diagnosis(cause, status));
    }
}
