package dev.tipoff.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ChartTest {
    @Test
    void eachPowerOfTenTakesTheSameDistance() {
        List<Spread> values = List.of(new Spread(1, 1, 1), new Spread(10, 5, 20), new Spread(100, 100, 100));

        String svg =
                new Chart("Cost", "alerts", List.of(100, 1000, 10_000), List.of(new Chart.Series("One", values))).svg();

        assertThat(svg).contains("M60.0 350.0L365.0 210.0L670.0 70.0", ">10,000<");
    }

    @Test
    void oneStepThatCostNothingCanBeDrawn() {
        String svg = new Chart(
                        "Cost", "alerts", List.of(1000), List.of(new Chart.Series("One", List.of(new Spread(0, 0, 0)))))
                .svg();

        assertThat(svg).contains("M60.0 350.0").doesNotContain("NaN", "Infinity");
    }
}
