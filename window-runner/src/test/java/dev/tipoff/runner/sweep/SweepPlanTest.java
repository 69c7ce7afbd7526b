package dev.tipoff.runner.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.backlog.Backlog;
import io.quarkus.runtime.configuration.DurationConverter;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SweepPlanTest {

    private static final Instant NOW = Instant.parse("2026-01-05T12:00:05Z");
    private static final SweepSettings SETTINGS = allowing(5);

    @ParameterizedTest
    @CsvSource({"1, 0, 1", "25000, 25000, 1", "25000, 25001, 2", "900000, 0, 1", "900000, 900000, 2"})
    void startsDrainsInProportionToTheLagAndNoMoreThanPartitionsHaveAny(long first, long second, int drains) {
        assertThat(SweepPlan.of(List.of(backlog(1, first, second)), Backlog::lag, Map.of(), NOW, SETTINGS)
                        .starts())
                .map(SweepPlan.Start::drains)
                .containsExactly(drains);
    }

    @Test
    void takesTheOldestFirstWithinTheRoomThatRunningDrainsLeave() {
        List<Backlog> backlogs = List.of(backlog(5, 1), backlog(4, 1), backlog(3, 1), backlog(2, 1));

        SweepPlan plan =
                SweepPlan.of(backlogs, Backlog::lag, Map.of(backlogs.get(0).topic(), 3), NOW, SETTINGS);

        assertThat(plan.starts()).map(SweepPlan.Start::backlog).containsExactly(backlogs.get(1), backlogs.get(2));
        assertThat(plan.waiting()).isEqualTo(1);
    }

    @Test
    void leavesAWindowAloneDuringTheGrace() {
        assertThat(SweepPlan.of(List.of(backlog(0, 1)), Backlog::lag, Map.of(), NOW, SETTINGS)
                        .starts())
                .isEmpty();
    }

    @Test
    void removesOnlyWhatIsOldWithoutLagAndWithoutADrain() {
        List<Backlog> backlogs = List.of(backlog(900, 1), backlog(26, 0), backlog(25, 0), backlog(23, 0));

        assertThat(SweepPlan.of(backlogs, Backlog::lag, Map.of(backlogs.get(1).topic(), 1), NOW, SETTINGS)
                        .spent())
                .containsExactly(backlogs.get(2));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void aLargeDailyWindowLeavesRoomForAnHourlyOneThatEndsLater(int maxDrains) {
        SweepSettings settings = allowing(maxDrains);
        Backlog daily = backlog(
                Frequency.DAILY, 2, LongStream.generate(() -> 900_000).limit(8).toArray());
        Backlog weekly = backlog(Frequency.WEEKLY, 2, 900_000);
        Backlog hourly = backlog(1, 1);

        List<SweepPlan.Start> first = SweepPlan.of(List.of(daily, weekly), Backlog::lag, Map.of(), NOW, settings)
                .starts();
        assertThat(first).containsExactly(new SweepPlan.Start(daily, Math.max(1, maxDrains - 1)));

        assertThat(SweepPlan.of(
                                List.of(daily, weekly, hourly),
                                Backlog::lag,
                                Map.of(daily.topic(), first.get(0).drains()),
                                NOW,
                                settings)
                        .starts())
                .containsExactly(new SweepPlan.Start(hourly, 1));
    }

    private static SweepSettings allowing(int maxDrains) {
        return new SmallRyeConfigBuilder()
                .withMapping(SweepSettings.class)
                .withConverter(Duration.class, 100, new DurationConverter())
                .withSources(new PropertiesConfigSource(
                        Map.of("tipoff.sweep.max-drains", String.valueOf(maxDrains)), "test", 500))
                .build()
                .getConfigMapping(SweepSettings.class);
    }

    private static Backlog backlog(int hoursAgo, long... lags) {
        return backlog(Frequency.HOURLY, hoursAgo, lags);
    }

    private static Backlog backlog(Frequency frequency, int hoursAgo, long... lags) {
        Window window = new Window(frequency, NOW.truncatedTo(ChronoUnit.HOURS).minus(Duration.ofHours(hoursAgo)));
        return new Backlog(
                window.name(),
                window,
                IntStream.range(0, lags.length)
                        .mapToObj(partition ->
                                new Backlog.Span(new TopicPartition(window.name(), partition), 7, 7 + lags[partition]))
                        .toList());
    }
}
