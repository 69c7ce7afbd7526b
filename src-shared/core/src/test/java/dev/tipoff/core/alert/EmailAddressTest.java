package dev.tipoff.core.alert;

import static dev.tipoff.core.i18n.Translations.assertTranslated;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.OverLimit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmailAddressTest {
    @Test
    void keepsTheLocalPartAndMakesTheDomainLowerCaseAscii() {
        EmailAddress address = EmailAddress.parse(" News.Desk+x@Bücher.Example\n");
        assertThat(address.value()).isEqualTo("News.Desk+x@xn--bcher-kva.example");
        assertThat(address.domain()).isEqualTo("xn--bcher-kva.example");
    }

    @Test
    void theHashIgnoresLetterCase() {
        EmailAddress address = EmailAddress.parse(" ADA@example.org");
        assertThat(address.hash()).isEqualTo("cfe00dde46ef942601ffafb9e2825e802858b460e586b8305b344c1eb826357d");
        assertThat(address.defaultSubscriberId()).isEqualTo("cfe00dde46ef942601ffafb9e2825e80");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a",
                "@example.org",
                "a@",
                "a@b@example.org",
                "a@example",
                "a@example.org.",
                "a@-b.org",
                "a..b@example.org",
                "a b@example.org",
                "A <a@example.org>",
                "a@example.org,b@example.org",
                "a@example.org\r\nBcc: b",
                "é@example.org",
                "a@straße.example",
                "a@b＞c.example",
                "a@192.0.2.1"
            })
    void refusesWhatIsNotOneDeliverableAddress(String text) {
        assertThatThrownBy(() -> EmailAddress.parse(text))
                .isInstanceOfSatisfying(BadInput.class, refusal -> assertTranslated(refusal.wording()))
                .hasMessageStartingWith("email \"");
    }

    @Test
    void refusesAddressesLongerThanMailAllows() {
        assertThatThrownBy(() -> EmailAddress.parse("a".repeat(65) + "@example.org"))
                .isInstanceOfSatisfying(OverLimit.class, refusal -> assertTranslated(refusal.wording()));
        assertThatThrownBy(() -> EmailAddress.parse("a@" + "b.".repeat(100_000)))
                .isInstanceOfSatisfying(OverLimit.class, refusal -> assertTranslated(refusal.wording()));
    }
}
