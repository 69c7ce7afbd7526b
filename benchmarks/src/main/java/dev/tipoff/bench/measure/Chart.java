package dev.tipoff.bench.measure;

import static dev.tipoff.system.client.Texts.text;

import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Lines through medians, with a bar for each spread, on logarithmic axes. The labels are the caller's own text. */
public record Chart(String title, String xLabel, List<Integer> xs, List<Series> series) {
    /** @param values one for each x */
    public record Series(String label, List<Spread> values) {}

    private static final int LEFT = 60;
    private static final int RIGHT = 670;
    private static final int TOP = 70;
    private static final int BOTTOM = 350;
    private static final List<String> COLOURS = List.of("#0072b2", "#d55e00", "#009e73");
    private static final List<String> DASHES = List.of("none", "8 4", "2 4");

    /** CPU time is counted in ticks, so a tiny round can measure none, which has no logarithm. */
    private static final double SMALLEST = 0.01;

    /** From one power of ten to another. */
    private record Axis(int low, int high, int from, int to) {
        static Axis over(DoubleStream values, int from, int to) {
            DoubleSummaryStatistics range = values.map(Axis::log).summaryStatistics();
            int low = (int) Math.floor(range.getMin());
            return new Axis(low, Math.max(low + 1, (int) Math.ceil(range.getMax())), from, to);
        }

        double at(double value) {
            return from + (log(value) - low) / (high - low) * (to - from);
        }

        List<Double> ticks() {
            return IntStream.rangeClosed(low, high)
                    .mapToObj(power -> Math.pow(10, power))
                    .toList();
        }

        private static double log(double value) {
            return Math.log10(Math.max(SMALLEST, value));
        }
    }

    public String svg() {
        Axis x = Axis.over(xs.stream().mapToDouble(Integer::doubleValue), LEFT, RIGHT);
        Axis y = Axis.over(
                series.stream()
                        .flatMap(one -> one.values().stream())
                        .flatMapToDouble(value -> DoubleStream.of(value.least(), value.most())),
                BOTTOM,
                TOP);
        List<String> lines = new ArrayList<>();
        lines.add("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 720 400' width='720' role='img'"
                + " font-family='sans-serif' font-size='13'>");
        lines.add("<title>" + title + ", against the number of " + xLabel + "</title>");
        lines.add("<rect width='720' height='400' fill='#fff'/>");
        lines.add(label(LEFT, 22, "start", title));
        lines.add(label((LEFT + RIGHT) / 2.0, BOTTOM + 40, "middle", xLabel));
        for (double tick : x.ticks()) {
            lines.add(text("<path d='M%.1f %dV%d' stroke='#ddd'/>", x.at(tick), TOP, BOTTOM));
            lines.add(label(x.at(tick), BOTTOM + 20, "middle", number(tick)));
        }
        for (double tick : y.ticks()) {
            lines.add(text("<path d='M%d %.1fH%d' stroke='#ddd'/>", LEFT, y.at(tick), RIGHT));
            lines.add(label(LEFT - 8, y.at(tick) + 4, "end", number(tick)));
        }
        for (int i = 0; i < series.size(); i++) {
            draw(i, x, y, lines);
        }
        lines.add("</svg>\n");
        return String.join("\n", lines);
    }

    private void draw(int number, Axis x, Axis y, List<String> lines) {
        String colour = COLOURS.get(number);
        int legend = LEFT + 180 * number;
        StringBuilder path = new StringBuilder(text("M%d 46h28", legend));
        for (int i = 0; i < xs.size(); i++) {
            Spread value = series.get(number).values().get(i);
            double across = x.at(xs.get(i));
            path.append(text("%s%.1f %.1f", i == 0 ? "M" : "L", across, y.at(value.median())));
            lines.add(text("<circle cx='%.1f' cy='%.1f' r='3' fill='%s'/>", across, y.at(value.median()), colour));
            lines.add(text(
                    "<path d='M%.1f %.1fV%.1f' stroke='%s'/>",
                    across, y.at(value.least()), y.at(value.most()), colour));
        }
        lines.add(text(
                "<path d='%s' fill='none' stroke='%s' stroke-width='2' stroke-dasharray='%s'/>",
                path, colour, DASHES.get(number)));
        lines.add(label(legend + 34, 50, "start", series.get(number).label()));
    }

    private static String label(double x, double y, String anchor, String words) {
        return text("<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>", x, y, anchor, words);
    }

    private static String number(double value) {
        return NumberFormat.getInstance(Locale.ROOT).format(value);
    }
}
