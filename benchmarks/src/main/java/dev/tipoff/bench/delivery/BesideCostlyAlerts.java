package dev.tipoff.bench.delivery;

import static dev.tipoff.system.client.Texts.text;

import dev.tipoff.bench.matching.LoadedAlerts;
import dev.tipoff.bench.matching.Percolation;
import dev.tipoff.bench.measure.Latencies;
import dev.tipoff.bench.measure.Spread;
import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.bench.workload.Workload;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.SeenApi;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Subscription;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one subscriber's alerts of hundreds of prefixes do to another reader's wait, and what their preview takes. */
public final class BesideCostlyAlerts {
    private static final int PREFIXES = 498;
    private static final int STORED_ARTICLES = 2000;
    private static final int ARTICLES_AHEAD = 30;
    private static final String READER = "reader@example.org";
    private static final String COSTLY = "costly";

    private record Round(double waitMillis, double clusterMillisEach) {}

    private final LoadedAlerts loaded;
    private final Install install;
    private final Workload workload;
    private final int repeats;
    private final Queue<Instant> mails = new ConcurrentLinkedQueue<>();
    private int nextArticle;

    /** @param loaded digest alerts, so that matching has its usual work and no other mail goes */
    public BesideCostlyAlerts(LoadedAlerts loaded, Workload workload, int repeats) {
        this.loaded = loaded;
        this.install = loaded.install();
        this.workload = workload;
        this.repeats = repeats;
    }

    public void run(BenchReport report) {
        try (Inbox relay = Inbox.start(mail -> {
            if (mail.recipient().equals(READER)) {
                mails.add(mail.receivedAt());
            }
        })) {
            install.set("tipoff.mail.port", String.valueOf(relay.port()))
                    .set("tipoff.immediate.max-per-hour", MailingInstall.UNREACHED_LIMIT);
            loaded.notifier().restart().ready();
            try (Percolation percolation = new Percolation(install)) {
                install.api().add(AlertRequest.immediate(READER, "zqreader"));
                percolation.feed("articles to preview on", articles(STORED_ARTICLES));
                List<Round> alone = rounds();
                List<List<String>> table = new ArrayList<>(List.of(
                        List.of(
                                Spread.LEGEND,
                                "the reader's wait, ms",
                                "times alone",
                                "Elasticsearch, ms an article",
                                "preview, ms"),
                        row("alone", alone, alone, "")));
                List<String> cheap = queries(50, 3);
                List<Round> beside = beside(cheap);
                double preview = preview(cheap.get(0));
                table.add(row("beside 50 alerts of 498 prefixes of 3 letters", beside, alone, text("%,.0f", preview)));
                List<String> atLimit = queries(10, 4);
                table.add(row(
                        "beside 10 of 4 letters, the limit of cost",
                        beside(atLimit),
                        alone,
                        text("%,.0f", preview(atLimit.get(0)))));

                report.heading("costly");
                report.line(
                        "%,d other alerts are digests. The reader's article is published after %d others. The preview is on %,d or a few more.",
                        loaded.size(), ARTICLES_AHEAD, STORED_ARTICLES);
                report.table(table);
                report.compare(
                        "another reader's wait beside costly alerts, times alone",
                        medianWait(beside) / medianWait(alone));
                report.compare("the preview of one of those, ms", preview);
                report.line("The target is under 2 times alone, beside the 50.");
                report.check("the reader had each mail once", mails.isEmpty());
            }
            loaded.notifier().stop();
        }
    }

    private List<Round> beside(List<String> queries) {
        install.api()
                .addAll(queries.stream()
                        .map(query -> AlertRequest.immediate(COSTLY + "@example.org", query)
                                .withSubscriberId(COSTLY))
                        .toList());
        List<Round> rounds = rounds();
        Http.body(install.api().request("/subscribers/" + COSTLY).DELETE());
        return rounds;
    }

    /** The first is a warm-up. */
    private List<Round> rounds() {
        return Stream.generate(this::round).limit(repeats + 1L).toList().subList(1, repeats + 1);
    }

    private Round round() {
        install.kafka().awaitIdle();
        install.kafka().awaitIdle(SeenApi.SEEN);
        StepProgress progress = new StepProgress("the reader's mail", 1);
        long cpu = loaded.cluster().cpuMillis();
        Instant published = Instant.now();
        install.api()
                .publishAll(articles(ARTICLES_AHEAD).stream()
                        .map(NumberedArticle::forApi)
                        .toList());
        install.api().publish(ArticleRequest.of("reader" + nextArticle, "For zqreader", ""));
        progress.await(mails::size, () -> install.kafka().lagOfServicesAnd(List.of()) == 0);
        install.kafka().awaitIdle(Subscription.NEWS);
        return new Round(
                (double) Duration.between(published, mails.remove()).toMillis(),
                (loaded.cluster().cpuMillis() - cpu) / (ARTICLES_AHEAD + 1.0));
    }

    private double preview(String query) {
        Latencies times = new Latencies();
        for (int round = 0; round < repeats; round++) {
            times.time(() -> install.api().call("POST", "/preview", Map.of("query", query)));
        }
        return times.millis(0.5);
    }

    private List<NumberedArticle> articles(int count) {
        return loaded.newsroom()
                .fresh(Stream.generate(() -> workload.anyArticle(nextArticle++))
                        .limit(count)
                        .toList());
    }

    /** Of the starts of the corpus's own words, so that nearly every article matches each. */
    private List<String> queries(int count, int letters) {
        Pattern start = Pattern.compile("\\b[a-z]{" + letters + "}");
        List<String> starts = IntStream.range(0, STORED_ARTICLES)
                .mapToObj(workload::anyArticle)
                .flatMap(article -> start.matcher(article.body()).results())
                .map(MatchResult::group)
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        Random random = new Random(1);
        return Stream.generate(() -> {
                    Collections.shuffle(starts, random);
                    return starts.stream().limit(PREFIXES).collect(Collectors.joining("* OR ", "", "*"));
                })
                .limit(count)
                .toList();
    }

    private static double medianWait(List<Round> rounds) {
        return Spread.of(rounds, Round::waitMillis).median();
    }

    private static List<String> row(String label, List<Round> rounds, List<Round> alone, String preview) {
        return List.of(
                label,
                Spread.of(rounds, Round::waitMillis).toString(),
                text("%.2f", medianWait(rounds) / medianWait(alone)),
                Spread.of(rounds, Round::clusterMillisEach).toString(),
                preview);
    }
}
