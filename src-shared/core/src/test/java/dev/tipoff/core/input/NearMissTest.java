package dev.tipoff.core.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NearMissTest {
    private static final List<String> NAMES = List.of("subscriberId", "email", "publication", "after", "limit");

    @ParameterizedTest
    @CsvSource({
        "subscriber_id, subscriberId",
        "subscriber, subscriberId",
        "subscriberIds, subscriberId",
        "subscirberid, subscriberId",
        "e-mail, email",
        "mail, email",
        "emial, email",
        "email_address, email",
        "publications, publication",
        "limt, limit"
    })
    void aMisspeltNameIsKnown(String given, String meant) {
        assertThat(NearMiss.among(NAMES, given)).contains(meant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"_", "t", "lang", "cacheBuster", "utm_source", "pretty", "em"})
    void anotherNameIsLeftAlone(String given) {
        assertThat(NearMiss.among(NAMES, given)).isEmpty();
    }
}
