package dev.tipoff.bench.run;

import static dev.tipoff.system.client.Texts.text;

import com.google.errorprone.annotations.FormatMethod;
import dev.tipoff.bench.measure.Comparison;
import java.io.PrintStream;
import java.util.List;
import java.util.stream.IntStream;

/** Prints results as they come, and remembers whether every check held. */
public final class BenchReport {
    private final PrintStream out;
    private boolean passed = true;
    private String build = "JVM";

    BenchReport(PrintStream out) {
        this.out = out;
    }

    /** Names the build in the headings that follow. */
    void about(String newBuild) {
        build = newBuild;
    }

    public void heading(String name) {
        out.printf("%n== %s (%s) ==%n", name, build);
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

    public void check(String what, Comparison<?> comparison) {
        check(what + ": " + comparison.summary(), comparison.passes());
    }

    public void check(String what, boolean holds) {
        passed &= holds;
        out.println((holds ? "ok      " : "FAILED  ") + what);
    }

    public boolean passed() {
        return passed;
    }
}
