package dev.tipoff.delivery.digest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.messaging.records.DigestPlan;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DigestSelectionTest {

    @Test
    void anArticleOfTwoAlertsIsListedOnceAndNamesBoth() {
        DigestSelection layout = DigestSelection.of(List.of(offer("x", 0, 2), offer("y", 1, 3)), 100);

        assertThat(layout.items())
                .containsExactly(
                        new DigestPlan.Item("a0", List.of("x"), 0),
                        new DigestPlan.Item("a1", List.of("x", "y"), 0),
                        new DigestPlan.Item("a2", List.of("y"), 0));
        assertThat(layout.alerts()).map(DigestPlan.Tally::more).containsExactly(0, 0);
    }

    @Test
    void eachAlertListsItsNewestTwentyAndCountsWhatIsListedNowhere() {
        DigestSelection layout =
                DigestSelection.of(List.of(offer("x", 0, 500), offer("y", 490, 500), offer("z", 0, 0)), 100);

        assertThat(layout.items()).hasSize(30);
        assertThat(layout.alerts()).map(DigestPlan.Tally::more).containsExactly(470, 0);
    }

    @Test
    void whereRoomIsShortEverySectionGetsItsShare() {
        DigestSelection layout =
                DigestSelection.of(List.of(offer("x", 0, 100), offer("y", 100, 102), offer("z", 200, 300)), 12);

        assertThat(layout.items().stream()
                        .collect(Collectors.groupingBy(item -> item.alertIds().get(0), Collectors.counting())))
                .isEqualTo(Map.of("x", 5L, "y", 2L, "z", 5L));
    }

    private static DigestSelection.Offer offer(String alertId, int from, int to) {
        return new DigestSelection.Offer(
                alertId, IntStream.range(from, to).mapToObj(i -> "a" + i).toList(), Instant.EPOCH, false);
    }
}
