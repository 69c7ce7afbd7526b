package dev.tipoff.delivery.channel.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.delivery.channel.webhook.Throttling.Delay;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThrottlingTest {
    private static final Instant START = Instant.parse("2026-01-05T09:00:00Z");

    private final Throttling throttling = new Throttling();

    @Test
    void thePauseDoublesAndAnswersCountOnlyOnceADailyQuotaHasBeenRenewed() {
        List<Long> pauses = new ArrayList<>();
        Instant now = START;
        for (Delay next = throttling.note(now, Duration.ZERO);
                !next.counts();
                next = throttling.note(now, Duration.ZERO)) {
            pauses.add(next.pause().toSeconds());
            now = now.plus(next.pause());
        }

        assertThat(pauses).startsWith(5L, 5L, 10L, 20L, 40L).endsWith(900L);
        assertThat(Duration.between(START, now).toHours()).isEqualTo(25);
        throttling.end();
        assertThat(throttling.note(now, Duration.ZERO)).isEqualTo(new Delay(Duration.ofSeconds(5), false));
    }

    @Test
    void retryAfterIsKeptUpToAnHourAndAnOldAnswerIsForgotten() {
        assertThat(throttling.note(START, Duration.ofSeconds(30)).pause()).hasSeconds(30);
        assertThat(throttling.note(START.plus(Duration.ofDays(3)), Duration.ofSeconds(Long.MAX_VALUE)))
                .isEqualTo(new Delay(Duration.ofHours(1), false));
    }

    @ParameterizedTest
    @ValueSource(strings = {"4", "0/1s", "1000/1s", "4/0s", "4/second"})
    void aSlipInARateIsRefusedByItsSetting(String limit) {
        assertThatThrownBy(() -> WebhookRates.limits("teams", List.of("25/5m", limit)))
                .hasMessageContainingAll("tipoff.webhooks.rates.teams", limit);
    }
}
