package dev.tipoff.delivery.channel.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.MultiMap;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryAfterTest {
    private static final Instant NOW = Instant.parse("2026-01-05T09:00:00Z");

    private final MultiMap headers = MultiMap.caseInsensitiveMultiMap();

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
        assertThat(RetryAfter.of(headers.set("retry-after", value), NOW)).hasSeconds(seconds);
    }

    @Test
    void aDateIsOnTheReceiversClock() {
        headers.set("Date", "Mon, 05 Jan 2026 08:00:00 GMT").set("Retry-After", "Mon, 05 Jan 2026 08:00:30 GMT");
        assertThat(RetryAfter.of(headers, NOW)).hasSeconds(30);
    }

    @Test
    void missingOrOverlongHeadersAskForNothing() {
        assertThat(RetryAfter.of(headers, NOW)).isZero();
        headers.set("Date", "x".repeat(100)).set("Retry-After", "9".repeat(100));
        assertThat(RetryAfter.of(headers, NOW)).isZero();
    }
}
