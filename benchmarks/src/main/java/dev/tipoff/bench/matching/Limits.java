package dev.tipoff.bench.matching;

import static dev.tipoff.bench.workload.Extremes.ARTICLE_BYTES;
import static dev.tipoff.bench.workload.Extremes.QUERY_CHARACTERS;
import static dev.tipoff.bench.workload.Extremes.QUERY_DEPTH;
import static dev.tipoff.bench.workload.Extremes.QUERY_TERMS;
import static dev.tipoff.bench.workload.Extremes.REQUEST_BYTES;
import static dev.tipoff.system.client.Texts.text;

import dev.tipoff.bench.measure.Comparison;
import dev.tipoff.bench.measure.Spread;
import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.Extremes;
import dev.tipoff.bench.workload.Hit;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.bench.workload.Readers;
import dev.tipoff.bench.workload.Workload;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.ResourceUse;
import dev.tipoff.system.install.Service;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What the largest articles and queries take among an audience's alerts, beside ordinary ones, and how soon larger ones
 * are refused. The first try of each is a warm-up.
 */
public final class Limits {
    private static final int FAR_PAST = 30_000_000;

    private record Tried(double saveMillis, double matchMillis) {}

    private record Refusal(double millis, int status) {}

    private final LoadedAlerts loadedAlerts;
    private final Workload workload;
    private final int repeats;
    private final Api api;
    private final List<NumberedArticle> published = new ArrayList<>();
    private final List<Hit> expected = new ArrayList<>();
    private final List<String> wronglyAnswered = new ArrayList<>();

    public Limits(LoadedAlerts loadedAlerts, Workload workload, int repeats) {
        this.loadedAlerts = loadedAlerts;
        this.workload = workload;
        this.repeats = repeats;
        this.api = loadedAlerts.install().api();
    }

    /** Adds alerts that the baselines lack, but that match no article of another benchmark. */
    public void run(BenchReport report) {
        loadedAlerts.judge();
        Service notifier = Readers.serveOnly(loadedAlerts.install(), loadedAlerts.notifier()::restart);
        try (Percolation ours = new Percolation(loadedAlerts.install())) {
            report.heading("limits");
            report.line(
                    "Among %,d alerts, one at a time. Times are in ms, as %s of %d tries after a first.",
                    loadedAlerts.size(), Spread.LEGEND, repeats);
            report.line(
                    "\"Matched\" is from the call to the API until Kafka has every match, to about 10 ms or a tenth.");
            report.table(List.of(
                    List.of("query", "saved", "its article matched"),
                    query(ours, "two words, the baseline", number -> Extremes.words(number, 2)),
                    query(ours, "10,000 characters", number -> Extremes.characters(number, QUERY_CHARACTERS)),
                    query(ours, "500 words", number -> Extremes.words(number, QUERY_TERMS)),
                    query(ours, "500 words with OR", number -> Extremes.options(number, QUERY_TERMS)),
                    query(ours, "a phrase of 500 words", number -> Extremes.phrase(number, QUERY_TERMS)),
                    query(ours, "500 prefixes with OR", number -> Extremes.prefixes(number, QUERY_TERMS)),
                    query(ours, "20 levels of brackets", number -> Extremes.nested(number, QUERY_DEPTH))));
            report.table(List.of(
                    List.of("article", "matches", "matched"),
                    article(ours, "1 KB of the corpus, the baseline", number -> Extremes.prose(number, 1024, workload)),
                    article(ours, "512 KB of the corpus", number -> Extremes.prose(number, ARTICLE_BYTES, workload)),
                    article(
                            ours,
                            "512 KB of different words",
                            number -> Extremes.differentWords(number, ARTICLE_BYTES))));
            report.table(refusals());
            report.line(
                    "Peak resident size, with a heap of 256 MB: percolator %s MB, notifier %s MB.",
                    ResourceUse.peakMegabytes(ours.service()), ResourceUse.peakMegabytes(notifier));
            report.check(
                    "the matches against Lucene Monitor's, and each query's own article",
                    Comparison.of(expected, ours.matchesOf(published)));
            report.check(
                    "everything within a limit was taken, and everything past one refused"
                            + (wronglyAnswered.isEmpty() ? "" : ", but " + wronglyAnswered),
                    wronglyAnswered.isEmpty());
        } finally {
            notifier.stop();
        }
    }

    private List<String> query(Percolation ours, String label, IntFunction<Extremes.Probe> make) {
        try {
            List<Tried> tries = tries(() -> tryQuery(ours, label, make));
            return List.of(
                    label,
                    Spread.of(tries, Tried::saveMillis).toString(),
                    Spread.of(tries, Tried::matchMillis).toString());
        } catch (Http.Refused refused) {
            wronglyAnswered.add(label + ": " + refused.getMessage());
            return List.of(label, "refused", "");
        }
    }

    private Tried tryQuery(Percolation ours, String label, IntFunction<Extremes.Probe> make) {
        int number = loadedAlerts.newsroom().nextNumber();
        int reader = loadedAlerts.size() + number;
        Extremes.Probe probe = make.apply(number);
        long start = System.nanoTime();
        api.add(Readers.alert(reader, probe.query(), "immediate"));
        double saveMillis = 1000 * StepProgress.secondsSince(start);
        expected.add(new Hit(number, reader));
        return new Tried(saveMillis, matchMillis(ours, label, probe.article(number)));
    }

    private List<String> article(Percolation ours, String label, IntFunction<NumberedArticle> make) {
        int before = expected.size();
        List<Double> tries = tries(() ->
                matchMillis(ours, label, make.apply(loadedAlerts.newsroom().nextNumber())));
        return List.of(
                label,
                text("%,d", (expected.size() - before) / (repeats + 1)),
                Spread.of(tries, Double::doubleValue).toString());
    }

    private double matchMillis(Percolation ours, String label, NumberedArticle article) {
        published.add(article);
        expected.addAll(loadedAlerts.judge().match(article));
        return 1000 * ours.await(label, 1, () -> api.publish(article.forApi()));
    }

    private List<List<String>> refusals() {
        return List.of(
                List.of("past a limit", "status", "refused"),
                refusedArticle("an article of 512 KB and a byte", ARTICLE_BYTES + 1),
                refusedArticle("an article of 30 MB", FAR_PAST),
                refusedArticle("a request of 32 MB and a byte", REQUEST_BYTES + 1),
                refusedQuery(
                        "a query of 10,001 characters",
                        Extremes.characters(0, QUERY_CHARACTERS + 1).query()),
                refusedQuery(
                        "a query of 501 words",
                        Extremes.words(0, QUERY_TERMS + 1).query()),
                refusedQuery(
                        "a query of 21 levels",
                        Extremes.nested(0, QUERY_DEPTH + 1).query()),
                refusedQuery("a query of 4,000 levels", "(".repeat(4000) + "deep" + ")".repeat(4000)),
                refusedQuery("a query of 30 MB", "word ".repeat(FAR_PAST / 5)));
    }

    private List<String> refusedArticle(String label, int bytes) {
        return refused(
                label,
                "/articles",
                Extremes.differentWords(loadedAlerts.newsroom().nextNumber(), bytes)
                        .forApi(),
                413);
    }

    private List<String> refusedQuery(String label, String query) {
        return refused(label, "/alerts", Readers.alert(0, query, "immediate"), 400);
    }

    private List<String> refused(String label, String path, Object body, int status) {
        StepProgress.say("%s", label);
        HttpRequest.Builder request = Http.to(api.url() + "/api" + path)
                .header("Authorization", "Bearer " + api.key())
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(Json.write(body)));
        List<Refusal> tries = tries(() -> {
            long start = System.nanoTime();
            HttpResponse<String> answer = Http.send(request);
            if (answer.statusCode() != status) {
                wronglyAnswered.add(label + " got " + answer.statusCode());
            }
            return new Refusal(1000 * StepProgress.secondsSince(start), answer.statusCode());
        });
        return List.of(
                label,
                String.valueOf(tries.get(0).status()),
                Spread.of(tries, Refusal::millis).toString());
    }

    private <T> List<T> tries(Supplier<T> attempt) {
        return Stream.generate(attempt).limit(repeats + 1L).toList().subList(1, repeats + 1);
    }
}
