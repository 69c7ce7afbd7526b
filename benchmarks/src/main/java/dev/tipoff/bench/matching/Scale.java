package dev.tipoff.bench.matching;

import static dev.tipoff.system.client.Texts.text;

import dev.tipoff.bench.measure.Chart;
import dev.tipoff.bench.measure.Comparison;
import dev.tipoff.bench.measure.Spread;
import dev.tipoff.bench.measure.Timing;
import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.ArticleNumbers;
import dev.tipoff.bench.workload.Hit;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.bench.workload.Readers;
import dev.tipoff.bench.workload.RoundArticles;
import dev.tipoff.bench.workload.SearchSpec;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.ResourceUse;
import dev.tipoff.system.install.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the same articles cost as one install grows, with both services running throughout. */
public record Scale(
        List<String> queries,
        RoundArticles rounds,
        @Nullable Path chart) {
    private static final List<Integer> SIZES = List.of(1000, 10_000, 100_000, 300_000, 1_000_000, 3_000_000);
    private static final int REFERENCE = 100_000;
    private static final int ALERTS_A_READER = 10;

    /** @param expected for each article and reader */
    private record Step(
            int alerts,
            double loadRate,
            List<Timing> ours,
            List<Timing> monitor,
            List<NumberedArticle> articles,
            List<Hit> expected,
            String percolatorMemory,
            String notifierMemory) {
        Spread of(ToDoubleFunction<Timing> figure) {
            return Spread.of(ours, figure);
        }
    }

    public void run(Install install, SearchClient cluster, BenchReport report) throws IOException {
        List<Step> steps = new ArrayList<>();
        List<Hit> actual;
        ArticleNumbers articleNumbers = new ArticleNumbers();
        Service notifier = Readers.serveOnly(install, install::startNotifier);
        try (Percolation ours = new Percolation(install);
                LuceneMonitor monitor = LuceneMonitor.threePass()) {
            int loaded = 0;
            for (int size : sizes()) {
                double seconds = Readers.load(install.api(), queries, loaded, size, ALERTS_A_READER, "immediate");
                monitor.add(queries.subList(loaded, size).stream()
                        .map(SearchSpec::ofWords)
                        .toList());
                cluster.settle(install.prefix() + "*");
                // Code that few alerts hardly run is only compiled once there are many.
                List<NumberedArticle> warmUp = articleNumbers.fresh(rounds.warmUp()
                        .subList(
                                0,
                                size <= REFERENCE
                                        ? rounds.warmUp().size()
                                        : Math.min(
                                                rounds.size(), rounds.warmUp().size())));
                monitor.trial(warmUp, 2);
                ours.feed(text("warm-up at %,d alerts", size), warmUp);

                List<Timing> timings = new ArrayList<>();
                List<Baseline.Trial> trials = new ArrayList<>();
                for (List<NumberedArticle> round : rounds.measured()) {
                    List<NumberedArticle> articles = articleNumbers.fresh(round);
                    timings.add(ours.time(text("a round at %,d alerts", size), articles, cluster));
                    trials.add(monitor.trial(articles));
                }
                Step step = new Step(
                        size,
                        (size - loaded) / seconds,
                        timings,
                        trials.stream().map(Baseline.Trial::timing).toList(),
                        trials.stream()
                                .flatMap(trial -> trial.articles().stream())
                                .toList(),
                        trials.stream()
                                .flatMap(trial -> trial.hits().stream())
                                .map(hit -> new Hit(hit.article(), hit.reader() / ALERTS_A_READER))
                                .distinct()
                                .toList(),
                        ResourceUse.peakMegabytes(ours.service()),
                        ResourceUse.peakMegabytes(notifier));
                StepProgress.say("%s", String.join(" | ", row(step)));
                steps.add(step);
                loaded = size;
            }
            actual = ours.matchesOf(
                    steps.stream().flatMap(step -> step.articles().stream()).toList());
        }
        notifier.stop();
        describe(steps, actual, report);
        if (chart != null) {
            Files.writeString(chart, chart(steps).svg());
            report.line("The chart is in %s.", chart);
        }
    }

    private List<Integer> sizes() {
        return Stream.concat(SIZES.stream().filter(size -> size < queries.size()), Stream.of(queries.size()))
                .toList();
    }

    private void describe(List<Step> steps, List<Hit> actual, BenchReport report) {
        report.heading("scale");
        report.line(
                "Different queries of the corpus's words, %d to a subscriber. At each size, the same %d rounds of %,d articles.",
                ALERTS_A_READER, rounds.measured().size(), rounds.size());
        report.line("Times are in ms an article, as %s. Memory is the peak resident size so far.", Spread.LEGEND);
        List<String> header = List.of(
                "alerts",
                "loaded a second",
                "matches each",
                "by the clock",
                "Elasticsearch CPU",
                "service CPU",
                "three-pass Monitor CPU",
                "percolator MB",
                "notifier MB");
        report.table(
                Stream.concat(Stream.of(header), steps.stream().map(Scale::row)).toList());
        Step last = steps.get(steps.size() - 1);
        steps.stream()
                .filter(step -> step.alerts() == REFERENCE && last.alerts() > REFERENCE)
                .forEach(base -> report.line(
                        "At %,d alerts an article costs %.1f times what it does at %,d by the clock, and %.1f times by CPU.",
                        last.alerts(),
                        last.of(Timing::millisEach).median()
                                / base.of(Timing::millisEach).median(),
                        base.alerts(),
                        last.of(Timing::cpuEach).median()
                                / base.of(Timing::cpuEach).median()));
        report.line("The target is at most 10 times, from 100,000 to 1,000,000, with the services' memory unchanged.");
        for (Step step : steps) {
            report.check(
                    text("the matches at %,d alerts against Lucene Monitor's", step.alerts()),
                    Comparison.of(step.expected(), Hit.of(step.articles(), actual)));
        }
    }

    private static List<String> row(Step step) {
        return List.of(
                text("%,d", step.alerts()),
                text("%,.0f", step.loadRate()),
                text("%.1f", (double) step.expected().size() / step.articles().size()),
                step.of(Timing::millisEach).toString(),
                step.of(Timing::clusterCpuEach).toString(),
                step.of(Timing::ownCpuEach).toString(),
                Spread.of(step.monitor(), Timing::ownCpuEach).toString(),
                step.percolatorMemory(),
                step.notifierMemory());
    }

    private static Chart chart(List<Step> steps) {
        return new Chart(
                "CPU time to match an article, in ms",
                "alerts",
                steps.stream().map(Step::alerts).toList(),
                List.of(
                        new Chart.Series(
                                "Elasticsearch",
                                steps.stream()
                                        .map(step -> step.of(Timing::clusterCpuEach))
                                        .toList()),
                        new Chart.Series(
                                "percolator-service",
                                steps.stream()
                                        .map(step -> step.of(Timing::ownCpuEach))
                                        .toList()),
                        new Chart.Series(
                                Baseline.Kind.THREE_PASS.label(),
                                steps.stream()
                                        .map(step -> Spread.of(step.monitor(), Timing::ownCpuEach))
                                        .toList())));
    }
}
