package dev.tipoff.core.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Monthly windows and quiet hours. */
class CalmScheduleTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            m:450:1:UTC                      | 2026-01-01T07:29:59Z | monthly | 2026-01-01T07:30:00Z
            m:450:1:UTC                      | 2026-01-01T07:30:00Z | monthly | 2026-02-01T07:30:00Z
            m:0:31:UTC                       | 2026-02-01T00:00:00Z | monthly | 2026-02-28T00:00:00Z
            m:0:30:UTC                       | 2028-02-01T00:00:00Z | monthly | 2028-02-29T00:00:00Z
            m:0:31:UTC                       | 2026-02-28T00:00:00Z | monthly | 2026-03-31T00:00:00Z
            m:150:29:Europe/Vienna           | 2026-03-01T00:00:00Z | monthly | 2026-03-29T01:30:00Z
            q:1320:420:i:Europe/Vienna       | 2026-01-05T21:00:00Z | hourly  | 2026-01-06T06:00:00Z
            q:1320:420:i:Europe/Vienna       | 2026-01-06T05:59:59Z | hourly  | 2026-01-06T06:00:00Z
            q:1320:420:i:Europe/Vienna       | 2026-01-06T06:00:00Z | hourly  | 2026-01-06T07:00:00Z
            q:1320:420:i:Europe/Vienna       | 2026-03-28T22:00:00Z | hourly  | 2026-03-29T05:00:00Z
            q:735:765:i:UTC                  | 2026-01-05T12:20:00Z | hourly  | 2026-01-05T12:45:00Z
            q:1320:435:h:UTC                 | 2026-01-05T20:59:00Z | hourly  | 2026-01-05T21:00:00Z
            q:1320:435:h:UTC                 | 2026-01-05T21:00:00Z | hourly  | 2026-01-06T07:15:00Z
            q:1320:435:h:UTC                 | 2026-01-06T07:10:00Z | hourly  | 2026-01-06T07:15:00Z
            q:1320:420:d:0:1234567:UTC       | 2026-01-06T03:00:00Z | daily   | 2026-01-06T07:00:00Z
            q:1320:420:d:1080:1234567:+05:30 | 2026-01-05T20:00:00Z | daily   | 2026-01-06T12:30:00Z
            """)
    void theWindowThatHoldsAnInstant(String code, Instant instant, String frequency, Instant end) {
        Schedule schedule = Schedule.fromCode(code);
        Window window = schedule.windowAt(instant);

        assertThat(schedule.code()).isEqualTo(code);
        assertThat(window.name()).isEqualTo(frequency + "_" + end.toEpochMilli());
        assertThat(Window.parse(window.name())).contains(window);
    }

    @Test
    void windowsFollowEachOtherAndNoneEndsWithinQuietHours() {
        Random random = new Random(17);
        List<Frequency> digests = List.of(Frequency.HOURLY, Frequency.DAILY, Frequency.WEEKLY, Frequency.MONTHLY);
        List<String> zones = List.of("Europe/Vienna", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu");
        for (int round = 0; round < 400; round++) {
            LocalTime from = quarterHour(random);
            Schedule schedule = Schedule.of(
                            digests.get(random.nextInt(4)), ZoneId.of(zones.get(round % 4)), quarterHour(random), null)
                    .onDayOfMonth(1 + random.nextInt(31))
                    .withQuietHours(new QuietHours(from, from.plusMinutes(15L * (1 + random.nextInt(95)))));
            Instant start = schedule.zone().getRules().getTransitionRules().isEmpty()
                    ? Instant.parse("2026-03-27T00:00:00Z")
                    : schedule.zone()
                            .getRules()
                            .getTransitionRules()
                            .get(round / 4 % 2)
                            .createTransition(2026)
                            .getInstant()
                            .minus(Duration.ofDays(1));
            for (int step = 0; step < 30; step++) {
                Window window = schedule.windowAt(start);
                assertThat(window.end())
                        .as("%s at %s", schedule, start)
                        .isAfter(start)
                        .isBeforeOrEqualTo(start.plus(window.frequency().longestWindow()));
                assertThat(schedule.isQuietAt(window.end()))
                        .as("%s at %s", schedule, start)
                        .isFalse();
                assertThat(schedule.windowAt(window.end().minusMillis(1)))
                        .as("%s at %s", schedule, start)
                        .isEqualTo(window);
                start = window.end();
            }
        }
    }

    private static LocalTime quarterHour(Random random) {
        return LocalTime.MIDNIGHT.plusMinutes(15L * random.nextInt(96));
    }
}
