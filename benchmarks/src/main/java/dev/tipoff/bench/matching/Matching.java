package dev.tipoff.bench.matching;

import static dev.tipoff.system.client.Texts.text;
import static java.util.Objects.requireNonNull;

import dev.tipoff.bench.measure.Comparison;
import dev.tipoff.bench.measure.Spread;
import dev.tipoff.bench.measure.Timing;
import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.Hit;
import dev.tipoff.bench.workload.Length;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.bench.workload.RoundArticles;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The percolator service beside its baselines, on the same queries and articles.
 *
 * @param baselineSeconds how long a baseline works on a round's articles. Its figures are of those that it reached
 */
public record Matching(RoundArticles rounds, List<Length> lengths, List<Baseline.Kind> baselines, int baselineSeconds) {
    private record Round(List<NumberedArticle> articles, Timing ours, Map<Baseline.Kind, Baseline.Trial> theirs) {
        Baseline.Trial of(Baseline.Kind kind) {
            return requireNonNull(theirs.get(kind));
        }
    }

    /** Gives Tipoff's timing of each round. */
    public Map<Length, List<Timing>> run(String name, LoadedAlerts loadedAlerts, BenchReport report) {
        Map<Length, List<Timing>> timings = new EnumMap<>(Length.class);
        baselines.forEach(loadedAlerts::baseline);
        try (Percolation ours = new Percolation(loadedAlerts.install())) {
            List<NumberedArticle> warmUp = rounds.warmUp();
            for (Length length : lengths) {
                List<NumberedArticle> warming = loadedAlerts.newsroom().fresh(length.from(warmUp));
                baselines.forEach(kind -> loadedAlerts.baseline(kind).trial(warming, baselineSeconds));
                ours.feed("Tipoff, warm-up on " + length + " articles", warming);
                // The compilers have done most of their work by now.
                warmUp = warmUp.subList(0, Math.min(warmUp.size(), rounds.size()));

                List<Round> done = rounds.measured().stream()
                        .map(articles -> round(
                                loadedAlerts, ours, loadedAlerts.newsroom().fresh(length.from(articles))))
                        .toList();
                report.heading(name + ", " + length + " articles");
                describe(loadedAlerts, done, ours.matchesOf(articlesOf(done)), report);
                timings.put(length, done.stream().map(Round::ours).toList());
            }
        }
        return timings;
    }

    private Round round(LoadedAlerts loadedAlerts, Percolation ours, List<NumberedArticle> articles) {
        SearchClient cluster = loadedAlerts.cluster();
        loadedAlerts.settle();
        Timing timing = ours.time("Tipoff, a round", articles, cluster);
        Map<Baseline.Kind, Baseline.Trial> theirs = new EnumMap<>(Baseline.Kind.class);
        loadedAlerts.settle();
        for (Baseline.Kind kind : baselines) {
            StepProgress.say("%s, a round", kind.label());
            boolean remote = kind == Baseline.Kind.PLAIN_LOOP;
            long cpu = remote ? cluster.cpuMillis() : 0;
            Baseline.Trial trial = loadedAlerts.baseline(kind).trial(articles, baselineSeconds);
            Timing whole = trial.timing().withClusterCpu(remote ? (double) (cluster.cpuMillis() - cpu) : 0);
            theirs.put(kind, new Baseline.Trial(trial.articles(), trial.hits(), whole));
        }
        return new Round(articles, timing, theirs);
    }

    private void describe(LoadedAlerts loadedAlerts, List<Round> done, List<Hit> actual, BenchReport report) {
        List<NumberedArticle> articles = articlesOf(done);
        report.line(
                "%,d alerts in %d segments, one subscriber each. %d rounds of %,d fresh articles, of %.0f words on average.",
                loadedAlerts.size(),
                loadedAlerts.cluster().segments(loadedAlerts.alertIndex()),
                done.size(),
                done.get(0).articles().size(),
                articles.stream().mapToInt(NumberedArticle::words).average().orElse(0));
        report.line("Tipoff: from the first write to news until Kafka has every match. It also indexes each article.");
        report.line(
                "A baseline is one thread, on as many of the same articles as it gets through in %d s.",
                baselineSeconds);
        report.line("CPU is in ms an article. \"Own\" is that of the percolator service, or of the baseline's thread.");

        List<List<String>> figures = new ArrayList<>();
        figures.add(List.of(
                Spread.LEGEND, "articles", "matches each", "articles a second", "Elasticsearch CPU", "own CPU"));
        figures.add(row("Tipoff", done.stream().map(Round::ours).toList(), actual.size()));
        List<List<String>> ratios = new ArrayList<>();
        ratios.add(List.of("Tipoff's speed, in times that of", "by the clock", "by CPU"));
        for (Baseline.Kind kind : baselines) {
            figures.add(row(
                    kind.label(),
                    done.stream().map(round -> round.of(kind).timing()).toList(),
                    done.stream()
                            .mapToInt(round -> round.of(kind).hits().size())
                            .sum()));
            ratios.add(List.of(
                    kind.label(),
                    Spread.of(
                                    done,
                                    round -> round.ours().rate()
                                            / round.of(kind).timing().rate())
                            .toString(),
                    Spread.of(
                                    done,
                                    round -> round.of(kind).timing().cpuEach()
                                            / round.ours().cpuEach())
                            .toString()));
        }
        report.table(figures);
        report.table(ratios);
        report.compare(
                text(
                        "articles of %.0f words a second",
                        articles.stream()
                                .mapToInt(NumberedArticle::words)
                                .average()
                                .orElse(0)),
                Spread.of(done, round -> round.ours().rate()).median());
        if (baselines.contains(Baseline.Kind.THREE_PASS)) {
            report.line(
                    "The target is 0.6 times three-pass Lucene Monitor at 100,000 alerts, and more than 1 for mixed.");
        }
        for (Baseline.Kind kind : baselines) {
            check(
                    kind,
                    loadedAlerts.baseline(kind),
                    done.stream().map(round -> round.of(kind)).toList(),
                    actual,
                    report);
        }
    }

    private static void check(
            Baseline.Kind kind, Baseline baseline, List<Baseline.Trial> trials, List<Hit> actual, BenchReport report) {
        Map<Integer, NumberedArticle> tried = trials.stream()
                .flatMap(trial -> trial.articles().stream())
                .collect(Collectors.toMap(NumberedArticle::number, article -> article));
        List<Hit> theirs =
                trials.stream().flatMap(trial -> trial.hits().stream()).toList();
        List<Hit> ours = Hit.of(List.copyOf(tried.values()), actual);
        Set<Hit> undecided = Stream.concat(theirs.stream(), ours.stream())
                .filter(hit -> !baseline.decides(requireNonNull(tried.get(hit.article())), hit.reader()))
                .collect(Collectors.toSet());
        if (!undecided.isEmpty()) {
            report.line("Left out of the check, as too close to the edge of a circle to call: %,d.", undecided.size());
        }
        report.check(
                "Tipoff's matches against those of " + kind.label(),
                Comparison.of(
                        theirs.stream().filter(hit -> !undecided.contains(hit)).toList(),
                        ours.stream().filter(hit -> !undecided.contains(hit)).toList()));
    }

    private static List<String> row(String label, List<Timing> timings, int matches) {
        int articles = timings.stream().mapToInt(Timing::articles).sum();
        Spread cluster = Spread.of(timings, Timing::clusterCpuEach);
        return List.of(
                label,
                text("%,d", articles),
                text("%.1f", (double) matches / articles),
                Spread.of(timings, Timing::rate).toString(),
                cluster.most() > 0 ? cluster.toString() : "",
                Spread.of(timings, Timing::ownCpuEach).toString());
    }

    private static List<NumberedArticle> articlesOf(List<Round> done) {
        return done.stream().flatMap(round -> round.articles().stream()).toList();
    }
}
