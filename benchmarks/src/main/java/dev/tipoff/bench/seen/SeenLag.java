package dev.tipoff.bench.seen;

import static dev.tipoff.system.client.Texts.text;

import dev.tipoff.bench.measure.Latencies;
import dev.tipoff.bench.run.BenchFailure;
import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.run.HttpConnection;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.servers.process.Polling;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.client.SeenApi;
import dev.tipoff.system.client.SeenApi.Read;
import dev.tipoff.system.install.Install;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** How long a read takes from the moment at which it is due on {@code seen} until the API shows it. */
public record SeenLag(int seconds) {

    private static final int READERS = 10_000;
    private static final int TICKS_A_SECOND = 25;
    private static final int WATCHERS = 8;
    private static final int MILLIS_BETWEEN_LOOKS = 50;
    private static final int BUSY = 1000;
    private static final double TIME_LIMIT_SECONDS = 120;

    public void run(Install install, BenchReport report) {
        Random random = new Random(1);
        feed(install, "warm-up", BUSY, seconds * 3 / 4 + 1, random);
        Latencies busy = feed(install, "busy", BUSY, seconds, random);
        Latencies quiet = feed(install, "quiet", TICKS_A_SECOND, seconds / 4 + 1, random);

        report.heading("seen: from an event to its being visible");
        report.line("Each event is one read by one of %,d readers, written to the topic on a fixed schedule.", READERS);
        report.line("%d a second are watched through the API, every %d ms.", TICKS_A_SECOND, MILLIS_BETWEEN_LOOKS);
        report.table(List.of(
                Latencies.header("events a second"),
                busy.row(text("%,d", BUSY)),
                quiet.row(TICKS_A_SECOND + ", the baseline")));
        report.line("The target is 2,000 ms at the 99th percentile, at 1,000 events a second.");
        report.check("no event was set aside", install.kafka().size("seen-dead-letter") == 0);
    }

    private static Latencies feed(Install install, String step, int rate, int seconds, Random random) {
        StepProgress progress = new StepProgress("seen events, " + step, (long) rate * seconds);
        Latencies lags = new Latencies();
        ExecutorService watchers = Executors.newFixedThreadPool(WATCHERS);
        List<CompletableFuture<Void>> watched = new ArrayList<>();
        long start = System.nanoTime();
        try {
            for (int tick = 0; tick < seconds * TICKS_A_SECOND; tick++) {
                long due = start + TimeUnit.SECONDS.toNanos(tick) / TICKS_A_SECOND;
                Polling.pause(Duration.ofNanos(due - System.nanoTime()).plusMillis(1));
                List<String> article = List.of(step + "-" + tick);
                List<Read> reads = random.ints(0, READERS)
                        .distinct()
                        .limit(rate / TICKS_A_SECOND)
                        .mapToObj(reader -> new Read("active-" + reader, article, null))
                        .toList();
                install.kafka().produceAll("seen", reads, Read::subscriberId);
                Read last = reads.get(reads.size() - 1);
                watched.add(CompletableFuture.runAsync(() -> watch(install.api(), last, due, lags), watchers));
            }
            watched.forEach(CompletableFuture::join);
        } finally {
            watchers.shutdownNow();
        }
        progress.finish();
        install.kafka().awaitIdle(SeenApi.SEEN);
        return lags;
    }

    private static void watch(Api api, Read read, long due, Latencies lags) {
        String wanted = Json.write(read.articleIds().get(0));
        try (HttpConnection connection = HttpConnection.to(api)) {
            while (!connection
                    .get("/api/subscribers/" + read.subscriberId() + "/seen")
                    .contains(wanted)) {
                if (StepProgress.secondsSince(due) > TIME_LIMIT_SECONDS) {
                    throw new BenchFailure(read + " never showed.");
                }
                Polling.pause(Duration.ofMillis(MILLIS_BETWEEN_LOOKS));
            }
        }
        lags.endNow(due);
    }
}
