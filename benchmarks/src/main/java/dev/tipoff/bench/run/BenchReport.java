package dev.tipoff.bench.run;

import static dev.tipoff.system.client.Texts.text;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.FormatMethod;
import dev.tipoff.bench.measure.Comparison;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Prints results as they come, and remembers whether every check held. */
public final class BenchReport {
    private final PrintStream out;
    private boolean passed = true;
    private String build = "JVM";
    private boolean beside;
    private final Map<String, Double> own = new HashMap<>();

    BenchReport(PrintStream out) {
        this.out = out;
    }

    /**
     * Names the build in the headings that follow.
     *
     * @param isBeside whether it is of the version that {@code --beside} names
     */
    void about(String newBuild, boolean isBeside) {
        build = newBuild;
        beside = isBeside;
    }

    public void heading(String name) {
        out.printf("%n== %s (%s) ==%n", name, subject());
    }

    /** The build and the version that are being measured. */
    public String subject() {
        return beside ? build + ", the other version" : build;
    }

    @FormatMethod
    public void line(String format, Object... values) {
        out.println(text(format, values));
    }

    /** The first column is labels, and the others are figures. */
    public void table(List<List<String>> rows) {
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        out.println();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(
                    "  " + row.get(0) + " ".repeat(widths[0] - row.get(0).length()));
            for (int column = 1; column < widths.length; column++) {
                line.append(" ".repeat(3 + widths[column] - row.get(column).length()))
                        .append(row.get(column));
            }
            out.println(line);
        }
        out.println();
    }

    /** Keeps a figure of this version, and sets it against that of the other when that comes. */
    public void compare(String figure, double value) {
        if (beside) {
            double ours = requireNonNull(own.get(build + figure));
            line(
                    "Beside: %s, %,.2f for this version and %,.2f for the other, which is %.3f times.",
                    figure, ours, value, ours / value);
        } else {
            own.put(build + figure, value);
        }
    }

    public void check(String what, Comparison<?> comparison) {
        check(what + ": " + comparison.summary(), comparison.passes());
    }

    /** Another version may match by other word forms, so its checks are shown and decide nothing. */
    public void check(String what, boolean holds) {
        passed &= holds || beside;
        out.println((holds ? "ok      " : beside ? "differs " : "FAILED  ") + what);
    }

    public boolean passed() {
        return passed;
    }
}
