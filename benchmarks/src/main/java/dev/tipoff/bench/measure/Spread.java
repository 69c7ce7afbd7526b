package dev.tipoff.bench.measure;

import static dev.tipoff.system.client.Texts.text;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** One figure over several rounds. */
public record Spread(double median, double least, double most) {
    public static final String LEGEND = "median (least - most)";

    public static <T> Spread of(List<T> rounds, ToDoubleFunction<T> figure) {
        double[] sorted = rounds.stream().mapToDouble(figure).sorted().toArray();
        double median = (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
        return new Spread(median, sorted[0], sorted[sorted.length - 1]);
    }

    @Override
    public String toString() {
        if (median >= 100) {
            return text("%,.0f (%,.0f - %,.0f)", median, least, most);
        }
        return median >= 10
                ? text("%.1f (%.1f - %.1f)", median, least, most)
                : text("%.2f (%.2f - %.2f)", median, least, most);
    }
}
