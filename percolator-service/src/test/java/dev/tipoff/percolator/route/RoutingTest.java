package dev.tipoff.percolator.route;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.percolator.ingest.VersionDecision.Alerting;
import dev.tipoff.search.alerts.Route;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingTest {
    private static final Instant NOON = Instant.parse("2026-03-04T12:10:00Z");
    private static final Route AT_ONCE = route("at-once", Schedule.immediate());
    private static final Route HOURLY = route("hourly", Schedule.hourly(ZoneOffset.UTC));
    private static final Route VIENNA = route("vienna", Schedule.hourly(ZoneId.of("Europe/Vienna")));
    private static final Route KOLKATA = route("kolkata", Schedule.hourly(ZoneId.of("Asia/Kolkata")));
    private static final Route DAILY = route("daily", Schedule.of(Frequency.DAILY, null, null, null));

    @Test
    void alertsShareARecordWhereTheirWindowsEndTogether() {
        Routing routing = Routing.of(
                List.of(AT_ONCE, HOURLY, VIENNA, KOLKATA, DAILY), new Alerting(null, NOON, false, null), NOON);

        assertThat(routing.immediate()).containsExactly(AT_ONCE);
        assertThat(routing.windows())
                .isEqualTo(Map.of(
                        window(Frequency.HOURLY, "2026-03-04T13:00:00Z"), List.of(HOURLY, VIENNA),
                        window(Frequency.HOURLY, "2026-03-04T12:30:00Z"), List.of(KOLKATA),
                        window(Frequency.DAILY, "2026-03-05T00:00:00Z"), List.of(DAILY)));
    }

    @Test
    void anArticleThatIsMatchedLateGoesToTheWindowThatIsOpenNow() {
        Routing routing =
                Routing.of(List.of(HOURLY), new Alerting(null, NOON, false, null), NOON.plus(Duration.ofHours(3)));

        assertThat(routing.windows()).containsOnlyKeys(window(Frequency.HOURLY, "2026-03-04T16:00:00Z"));
    }

    @ParameterizedTest
    @CsvSource({"PT49M59S, 2", "PT50M, 1", "PT12H, 0"})
    void contentThatComesAgainGoesOnlyToTheWindowsThatWereOpenWhenItFirstCame(Duration later, int windows) {
        Routing routing =
                Routing.of(List.of(AT_ONCE, HOURLY, DAILY), new Alerting(NOON, NOON, true, null), NOON.plus(later));

        assertThat(routing.windows()).hasSize(windows);
        assertThat(routing.immediate()).as("the ledger stops these").containsExactly(AT_ONCE);
    }

    private static Route route(String alertId, Schedule schedule) {
        return new Route("reader", alertId, schedule, Destination.MAIL);
    }

    private static Window window(Frequency frequency, String end) {
        return new Window(frequency, Instant.parse(end));
    }
}
