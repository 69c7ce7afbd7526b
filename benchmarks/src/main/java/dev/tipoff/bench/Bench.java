package dev.tipoff.bench;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.bench.delivery.BehindCrowd;
import dev.tipoff.bench.delivery.BesideCostlyAlerts;
import dev.tipoff.bench.delivery.DeliveryRate;
import dev.tipoff.bench.delivery.DigestDrain;
import dev.tipoff.bench.delivery.Footprints;
import dev.tipoff.bench.delivery.MailLag;
import dev.tipoff.bench.delivery.MailingInstall;
import dev.tipoff.bench.delivery.MainJob;
import dev.tipoff.bench.delivery.RefusedReaders;
import dev.tipoff.bench.matching.Baseline;
import dev.tipoff.bench.matching.CostBesideMixed;
import dev.tipoff.bench.matching.Limits;
import dev.tipoff.bench.matching.LoadedAlerts;
import dev.tipoff.bench.matching.Matching;
import dev.tipoff.bench.matching.Scale;
import dev.tipoff.bench.run.BenchContext;
import dev.tipoff.bench.run.BenchFailure;
import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.run.PositiveSize;
import dev.tipoff.bench.seen.Badges;
import dev.tipoff.bench.seen.SeenLag;
import dev.tipoff.bench.seen.SeenReads;
import dev.tipoff.bench.stories.StoryRecall;
import dev.tipoff.bench.words.WordRecall;
import dev.tipoff.bench.workload.AlertSet;
import dev.tipoff.bench.workload.Classifieds;
import dev.tipoff.bench.workload.Length;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.bench.workload.OperatorMix;
import dev.tipoff.bench.workload.QueryMix;
import dev.tipoff.bench.workload.RoundArticles;
import dev.tipoff.bench.workload.Workload;
import dev.tipoff.servers.local.Program;
import dev.tipoff.servers.process.LaunchFailure;
import dev.tipoff.system.client.SeenApi;
import dev.tipoff.system.install.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of the benchmarks. */
@Command(
        name = "tipoff bench",
        sortOptions = false,
        usageHelpAutoWidth = true,
        description = {
            "Runs the benchmarks that are named, or all. Results go to standard output and progress to standard error.",
            "It starts servers of its own, unless TIPOFF_TEST_KAFKA, TIPOFF_TEST_ELASTICSEARCH and TIPOFF_TEST_CASSANDRA name others as host:port.",
            "JVM options, such as a profiler's, go in TIPOFF_PERCOLATOR_SERVICE_OPTS, TIPOFF_NOTIFIER_SERVICE_OPTS, TIPOFF_WINDOW_RUNNER_OPTS and TIPOFF_ELASTICSEARCH_OPTS.",
            "",
            "  words        The word forms found in --cases, beside Lucene's analyzers.",
            "  stories      The copies in --corpus, and edited ones, that are told once.",
            "  main-job     From tipoff publish to SMTP: every mail arrives once.",
            "  delivery     Mails a second through a 20 ms relay, beside a serial loop.",
            "  latency      From publishing to the relay, at half rate. Runs delivery first.",
            "  matching     Plain words, beside the plain loop and Lucene Monitor.",
            "  limits       Articles and queries at and past the limits.",
            "  mixed        As matching, with phrases, OR, exclusions and prefixes.",
            "  classifieds  Ranges and a place. The cost is set against that of mixed.",
            "  operators    The same, with NEAR, ATLEAST, case:, wildcards, site: and lists.",
            "  scale        The cost of an article against the number of alerts.",
            "  digests      One drain of a window.",
            "  fairness     One reader's wait behind a story for 10,000.",
            "  costly       One reader's wait beside alerts of hundreds of prefixes.",
            "  refusals     The wait of healthy readers behind 70 whom the relay refuses.",
            "  seen         How soon a read shows, and the reading of a seen set.",
            "  badge        The badge, beside asking Elasticsearch every time.",
            "  footprint    The programs' start times and memory.",
            "",
            "They run in this order, and those from main-job to limits share one load of the alerts.",
            ""
        },
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:every check held, whatever the speed", "1:a check or the run failed", "2:wrong call"})
public final class Bench implements Callable<Integer> {
    private static final int CROWD = 10_000;
    private static final int BESIDE_COSTLY = 10_000;

    @Parameters(paramLabel = "BENCHMARK", description = "Any of those above.")
    List<Benchmark> named = new ArrayList<>();

    @Option(
            names = "--corpus",
            paramLabel = "FILE",
            description = "Articles with a title and a body, as JSON Lines, also .gz. Default: generated ones.")
    @Nullable
    Path corpus;

    @Option(
            names = "--queries",
            paramLabel = "FILE",
            description =
                    "One query a line, also .gz. Only its words count, not its operators. Default: generated ones.")
    @Nullable
    Path queries;

    @Option(
            names = "--cases",
            paramLabel = "FILE",
            description = "For words: JSON Lines, also .gz, each with a query, its language, an article and matches. "
                    + "Without it, a run of all leaves words out.")
    @Nullable
    Path cases;

    @Option(names = "--seed", paramLabel = "N", description = "The generator's seed. Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    @Option(names = "--native", description = "Runs the native binaries in place of the JVMs.")
    boolean binaries;

    @Option(names = "--both", description = "Runs each benchmark with the JVMs, and then with the native binaries.")
    boolean both;

    @Option(
            names = "--beside",
            paramLabel = "DIR",
            description = "A built checkout of another version. Each benchmark runs with it too, on the same servers.")
    @Nullable
    Path beside;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting of Tipoff's programs. Repeatable.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--alerts",
            paramLabel = "N",
            converter = PositiveSize.class,
            description = "Queries to load for those from main-job to operators. Default: all of the file, or "
                    + Workload.GENERATED_QUERIES + " generated ones. For costly, " + BESIDE_COSTLY + ".")
    @Nullable
    Integer alerts;

    @Option(
            names = "--articles",
            paramLabel = "N",
            converter = PositiveSize.class,
            description =
                    "Articles in a round of matching, mixed, classifieds and operators (default: 1000, joined in fives for long ones) "
                            + "and of scale (300), and those that main-job publishes (200).")
    @Nullable
    Integer articles;

    @Option(
            names = "--repeats",
            paramLabel = "N",
            converter = PositiveSize.class,
            description = "Timed rounds. Default: ${DEFAULT-VALUE}.")
    int repeats = 3;

    @Option(
            names = "--warm-up",
            paramLabel = "N",
            converter = PositiveSize.class,
            description = "Articles before the rounds of matching, mixed, classifieds and operators (default: 4000), "
                    + "and of each size of scale up to 100,000 (1500).")
    @Nullable
    Integer warmUp;

    @Option(
            names = "--lengths",
            paramLabel = "LENGTH",
            split = ",",
            defaultValue = "short,long",
            description = "Of the articles of matching, mixed, classifieds and operators. Default: ${DEFAULT-VALUE}.")
    List<Length> lengths = new ArrayList<>();

    @Option(
            names = "--baselines",
            paramLabel = "NAME",
            split = ",",
            defaultValue = "loop,monitor,three-pass",
            description =
                    "Those of matching and mixed. Default: ${DEFAULT-VALUE}. Classifieds and operators have only the one named evaluation.")
    List<Baseline.Kind> baselines = new ArrayList<>();

    @Option(
            names = "--baseline-seconds",
            paramLabel = "N",
            converter = PositiveSize.class,
            description = "How long a baseline works on a round, and on its warm-up. Default: ${DEFAULT-VALUE}.")
    int baselineSeconds = 4;

    @Option(
            names = "--scale-to",
            paramLabel = "N",
            converter = PositiveSize.class,
            description = "Alerts at the last step of scale. Default: ${DEFAULT-VALUE}.")
    int scaleTo = 1_000_000;

    @Option(names = "--chart", paramLabel = "FILE", description = "Where scale writes its chart, as SVG.")
    @Nullable
    Path chart;

    @Option(
            names = "--mails",
            paramLabel = "N",
            converter = PositiveSize.class,
            description = "In a round of delivery. The warm-up has three times as many. Default: ${DEFAULT-VALUE}.")
    int mails = 3000;

    @Option(
            names = "--subscribers",
            paramLabel = "N",
            converter = PositiveSize.class,
            description = "Digests to send. Default: ${DEFAULT-VALUE}.")
    int subscribers = 20_000;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            converter = PositiveSize.class,
            description = "Length of a round of latency, and of the steady load of seen, whose reads and badge scale "
                    + "with it. Default: ${DEFAULT-VALUE}.")
    int seconds = 20;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof BenchFailure || failure instanceof LaunchFailure)) {
                        throw failure;
                    }
                    command.getErr().println(failure.getMessage());
                    return 1;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        if (chart != null
                && (Files.isDirectory(chart)
                        || !Files.isDirectory(
                                chart.toAbsolutePath().resolve("..").normalize()))) {
            throw new BenchFailure("--chart needs a file in a folder that exists, and " + chart + " is none.");
        }
        if (cases == null && named.contains(Benchmark.WORDS)) {
            throw new BenchFailure("The benchmark words needs --cases FILE.");
        }
        if (corpus == null && named.contains(Benchmark.STORIES)) {
            throw new BenchFailure("The benchmark stories needs --corpus FILE.");
        }
        Workload workload = new Workload(corpus, queries, seed);
        BenchContext context = new BenchContext(workload, builds(), settings, beside);
        BenchReport report = context.report();

        if (cases != null && runs(Benchmark.WORDS)) {
            WordRecall.run(cases, report);
        }
        if (corpus != null && runs(Benchmark.STORIES)) {
            new StoryRecall(corpus, seed).run(report);
        }
        List<BenchContext.Step<LoadedAlerts>> shared = onPlainWords(workload, report);
        if (!shared.isEmpty()) {
            context.withAlerts("alerts", AlertSet.ofWords(workload.queries(alerts)), "immediate", shared);
        }
        CostBesideMixed costs = new CostBesideMixed(report);
        if (runs(Benchmark.MIXED)) {
            Matching matching = matching(workload);
            context.withAlerts(
                    "mixed",
                    new AlertSet(QueryMix.of(workload.queries(alerts), workload)),
                    "immediate",
                    List.of(audience -> costs.keep(matching.run("mixed", audience, report))));
        }
        if (runs(Benchmark.CLASSIFIEDS)) {
            Classifieds market = new Classifieds(workload, seed);
            AlertSet searches =
                    market.alerts(alerts == null ? workload.queries(null).size() : alerts);
            besideMixed("classifieds", searches, rounds(workload).map(market::listing), context, costs);
        }
        if (runs(Benchmark.OPERATORS)) {
            OperatorMix mix = new OperatorMix(workload, seed);
            besideMixed(
                    "operators",
                    mix.alerts(workload.queries(alerts)),
                    rounds(workload).map(mix::withSource),
                    context,
                    costs);
        }
        if (runs(Benchmark.SCALE)) {
            RoundArticles rounds = RoundArticles.of(
                    workload, requireNonNullElse(warmUp, 1500), repeats, requireNonNullElse(articles, 300));
            Scale scale = new Scale(workload.vocabulary().distinctQueries(scaleTo, seed), rounds, chart);
            context.withInstall("scale", install -> scale.run(install, context.cluster(), report));
        }
        if (runs(Benchmark.DIGESTS)) {
            context.withInstall(
                    "digests",
                    install -> new DigestDrain(subscribers).run(install, context.cluster(), workload, report));
        }
        if (runs(Benchmark.FAIRNESS)) {
            context.withInstall("fairness", install -> new BehindCrowd(CROWD).run(install, report));
        }
        if (runs(Benchmark.COSTLY)) {
            context.withAlerts(
                    "costly",
                    AlertSet.ofWords(workload.queries(requireNonNullElse(alerts, BESIDE_COSTLY))),
                    "daily",
                    List.of(audience -> new BesideCostlyAlerts(audience, workload, repeats).run(report)));
        }
        if (runs(Benchmark.REFUSALS)) {
            context.withInstall("refusals", install -> new RefusedReaders(install).run(repeats, report));
        }
        if (runs(Benchmark.SEEN)) {
            context.withInstall("seen", install -> {
                Service notifier = install.startNotifier().ready();
                install.kafka().awaitMembers(SeenApi.SEEN, 1);
                new SeenLag(seconds).run(install, report);
                new SeenReads(50 * seconds).run(install, report);
                notifier.stop();
            });
        }
        if (runs(Benchmark.BADGE)) {
            context.withInstall(
                    "badge", install -> new Badges(seconds / 4 + 1).run(install, context.cluster(), report));
        }
        if (runs(Benchmark.FOOTPRINT)) {
            context.withInstall("footprint", install -> new Footprints(500, 10).run(install, report));
        }
        return report.passed() ? 0 : 1;
    }

    /** Those that send mail come first, since the others leave their matches on {@code immediate}. */
    private List<BenchContext.Step<LoadedAlerts>> onPlainWords(Workload workload, BenchReport report) {
        List<BenchContext.Step<LoadedAlerts>> steps = new ArrayList<>();
        if (runs(Benchmark.MAIN_JOB)) {
            List<NumberedArticle> first = workload.articles(requireNonNullElse(articles, 200));
            steps.add(audience ->
                    new MainJob(first.size()).run(audience, audience.newsroom().fresh(first), report));
        }
        if (runs(Benchmark.DELIVERY) || runs(Benchmark.LATENCY)) {
            steps.add(audience -> {
                try (MailingInstall mailing = new MailingInstall(audience, workload)) {
                    double topRate = new DeliveryRate(mails, repeats, baselineSeconds).run(audience, mailing, report);
                    if (runs(Benchmark.LATENCY)) {
                        new MailLag(seconds, repeats).run(mailing, topRate, report);
                    }
                }
            });
        }
        if (runs(Benchmark.MATCHING)) {
            Matching matching = matching(workload);
            steps.add(audience -> matching.run("matching", audience, report));
        }
        if (runs(Benchmark.LIMITS)) {
            steps.add(audience -> new Limits(audience, workload, repeats).run(report));
        }
        return steps;
    }

    private void besideMixed(
            String name, AlertSet searches, RoundArticles rounds, BenchContext context, CostBesideMixed costs)
            throws IOException {
        Matching matching = new Matching(rounds, lengths, List.of(Baseline.Kind.EVALUATION), baselineSeconds);
        context.withAlerts(
                name,
                searches,
                "immediate",
                List.of(audience -> costs.describe(name, matching.run(name, audience, context.report()))));
    }

    private Matching matching(Workload workload) {
        return new Matching(
                rounds(workload), lengths, baselines.stream().distinct().toList(), baselineSeconds);
    }

    private RoundArticles rounds(Workload workload) {
        return RoundArticles.of(
                workload, requireNonNullElse(warmUp, 4000), repeats, requireNonNullElse(articles, 1000));
    }

    private List<Program.Build> builds() {
        if (both) {
            return List.of(Program.Build.JVM, Program.Build.NATIVE);
        }
        return List.of(binaries ? Program.Build.NATIVE : Program.Build.JVM);
    }

    private boolean runs(Benchmark benchmark) {
        return named.isEmpty() || named.contains(benchmark);
    }
}
