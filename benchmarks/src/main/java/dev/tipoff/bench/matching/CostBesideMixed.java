package dev.tipoff.bench.matching;

import static java.util.Objects.requireNonNull;

import dev.tipoff.bench.measure.Spread;
import dev.tipoff.bench.measure.Timing;
import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.workload.Length;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** What an article costs with other alerts, in times its cost with those of {@code mixed} in the same run. */
public final class CostBesideMixed {
    private static final int TARGET = 3;

    private final BenchReport report;
    private final Map<String, Map<Length, List<Timing>>> mixedBySubject = new HashMap<>();

    public CostBesideMixed(BenchReport report) {
        this.report = report;
    }

    public void keep(Map<Length, List<Timing>> mixed) {
        mixedBySubject.put(report.subject(), mixed);
    }

    public void describe(String name, Map<Length, List<Timing>> timings) {
        report.heading(name + " beside mixed");
        Map<Length, List<Timing>> mixed = mixedBySubject.get(report.subject());
        if (mixed == null) {
            report.line("For the cost of an article in times that with mixed, run: tipoff bench mixed %s", name);
            return;
        }
        report.line("CPU is Elasticsearch's and the percolator service's together, in ms an article.");
        report.line("A ratio sets each round against the round of mixed that had the same texts.");
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(Spread.LEGEND, name, "mixed", "times the cost", "at most " + TARGET));
        timings.forEach((length, ours) -> {
            List<Timing> theirs = requireNonNull(mixed.get(length));
            rows.add(row(length + " articles, CPU", ours, theirs, Timing::cpuEach, Timing::cpuEach));
            rows.add(row(length + " articles a second", ours, theirs, Timing::rate, Timing::millisEach));
        });
        report.table(rows);
        report.line("The target is %d times at 100,000 alerts.", TARGET);
    }

    private static List<String> row(
            String label,
            List<Timing> ours,
            List<Timing> mixed,
            ToDoubleFunction<Timing> shown,
            ToDoubleFunction<Timing> cost) {
        Spread ratio = Spread.of(
                IntStream.range(0, ours.size()).boxed().toList(),
                round -> cost.applyAsDouble(ours.get(round)) / cost.applyAsDouble(mixed.get(round)));
        return List.of(
                label,
                Spread.of(ours, shown).toString(),
                Spread.of(mixed, shown).toString(),
                ratio.toString(),
                ratio.median() <= TARGET ? "met" : "missed");
    }
}
