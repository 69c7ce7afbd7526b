package dev.tipoff.core.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryAfterTest {
    private static final Instant NOW = Instant.parse("2026-01-05T09:00:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            120                            | 120
            9999999999                     | 9999999999
            Mon, 05 Jan 2026 09:02:00 GMT  | 120
            Monday, 05-Jan-26 09:02:00 GMT | 120
            Mon Jan  5 09:02:00 2026       | 120
            Mon, 05 Jan 2026 08:00:00 GMT  | 0
            -5                             | 0
            soon                           | 0
            """)
    void isSecondsOrADate(String value, long seconds) {
        assertThat(RetryAfter.of(Map.of("Retry-After", value)::get, NOW)).hasSeconds(seconds);
    }

    @Test
    void aDateIsOnTheReceiversClock() {
        Map<String, String> headers =
                Map.of("Date", "Mon, 05 Jan 2026 08:00:00 GMT", "Retry-After", "Mon, 05 Jan 2026 08:00:30 GMT");
        assertThat(RetryAfter.of(headers::get, NOW)).hasSeconds(30);
    }

    @Test
    void missingOrOverlongHeadersAskForNothing() {
        assertThat(RetryAfter.of(name -> null, NOW)).isZero();
        Map<String, String> headers = Map.of("Date", "x".repeat(100), "Retry-After", "9".repeat(100));
        assertThat(RetryAfter.of(headers::get, NOW)).isZero();
    }
}
