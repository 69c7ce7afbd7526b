package dev.tipoff.bench.delivery;

import static dev.tipoff.system.client.Texts.text;

import dev.tipoff.bench.matching.LoadedAlerts;
import dev.tipoff.bench.matching.Percolation;
import dev.tipoff.bench.measure.Comparison;
import dev.tipoff.bench.run.BenchFailure;
import dev.tipoff.bench.run.Host;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.Hit;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.bench.workload.Workload;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.SeenApi;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.ResourceUse;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Both services, mailing an audience through a slow relay, with an account of the mail that is owed and that came. */
public final class MailingInstall implements AutoCloseable {
    static final String UNREACHED_LIMIT = "100000";

    private static final int MOST_ARTICLES = 20_000;

    /** Fresh articles, and how many mails they call for. */
    record Batch(List<NumberedArticle> articles, int mails) {}

    /** @param benchmark with the relay */
    record CpuTimes(
            Duration machine, Duration notifier, Duration percolator, Duration elasticsearch, Duration benchmark) {}

    /** @param before and {@code after} span the work that follows a mail too */
    record Sent(double seconds, List<SlowRelay.Arrival> arrivals, CpuTimes before, CpuTimes after) {}

    private final LoadedAlerts loadedAlerts;
    private final Install install;
    private final Workload workload;
    private final SlowRelay relay = new SlowRelay();
    private final Service notifier;
    private final Percolation percolation;
    private final List<Hit> owed = new ArrayList<>();
    private final List<Hit> came = new ArrayList<>();
    private final PastMonth pastMonth;
    private int nextArticle;

    /** Mails whatever is on {@code immediate}, so no earlier benchmark may have left matches there. */
    public MailingInstall(LoadedAlerts loadedAlerts, Workload workload) {
        this.loadedAlerts = loadedAlerts;
        this.install = loadedAlerts.install();
        this.workload = workload;
        this.pastMonth = new PastMonth(install);
        install.set("tipoff.mail.port", String.valueOf(relay.port()))
                .set("tipoff.immediate.max-per-hour", UNREACHED_LIMIT);
        notifier = loadedAlerts.notifier().restart();
        percolation = new Percolation(install);
        notifier.ready();
        install.kafka().awaitMembers(Subscription.IMMEDIATE, 1);
        StepProgress.say("the notifier is ready, pid %d", notifier.process().pid());
    }

    /** The corpus's next articles, as few as call for that many mails. From here on, those are owed. */
    Batch batch(int mails) {
        List<NumberedArticle> articles = new ArrayList<>();
        int before = owed.size();
        while (owed.size() - before < mails) {
            if (articles.size() == MOST_ARTICLES) {
                throw new BenchFailure(
                        text("%,d articles call for fewer than %,d mails. Load more alerts.", MOST_ARTICLES, mails));
            }
            NumberedArticle article = loadedAlerts.newsroom().fresh(workload.anyArticle(nextArticle++));
            articles.add(article);
            owed.addAll(loadedAlerts.judge().match(article));
        }
        pastMonth.giveTo(owed.stream().map(Hit::reader).toList());
        return new Batch(articles, owed.size() - before);
    }

    /** Gives the seconds from the start of publishing to the last mail. */
    Sent send(String step, Batch batch, Consumer<Api> publish) {
        StepProgress progress = new StepProgress(step, batch.mails());
        CpuTimes before = cpu();
        Instant began = Instant.now();
        publish.accept(install.api());
        progress.await(relay::waiting, () -> install.kafka().lagOfServicesAnd(List.of()) == 0);
        rest();
        CpuTimes after = cpu();
        List<SlowRelay.Arrival> arrivals = take();
        Instant last = arrivals.stream()
                .map(arrival -> arrival.mail().receivedAt())
                .max(Comparator.naturalOrder())
                .orElseThrow(() -> new BenchFailure(step + ": no mail came."));
        return new Sent(Duration.between(began, last).toNanos() / 1e9, arrivals, before, after);
    }

    Sent sendAtOnce(String step, Batch batch) {
        List<ArticleRequest> articles =
                batch.articles().stream().map(NumberedArticle::forApi).toList();
        return send(step, batch, api -> api.publishAll(articles));
    }

    /** Waits for what follows a mail, so that it takes nothing from the next measurement. */
    private void rest() {
        install.kafka().awaitIdle();
        install.kafka().awaitIdle(SeenApi.SEEN);
    }

    private CpuTimes cpu() {
        return new CpuTimes(
                Host.busyTime(),
                ResourceUse.of(notifier).cpu(),
                ResourceUse.of(percolation.service()).cpu(),
                Duration.ofMillis(loadedAlerts.cluster().cpuMillis()),
                ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO));
    }

    /** Compares the mail since the last call, with any repeats that came late. */
    Comparison<Hit> closeAccount() {
        rest();
        take();
        Comparison<Hit> outcome = Comparison.of(owed, came);
        owed.clear();
        came.clear();
        return outcome;
    }

    @Override
    public void close() {
        try (relay;
                percolation) {
            notifier.stop();
        }
    }

    private List<SlowRelay.Arrival> take() {
        List<SlowRelay.Arrival> arrivals = relay.take();
        arrivals.forEach(arrival -> came.add(arrival.hit()));
        return arrivals;
    }
}
