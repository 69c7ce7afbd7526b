package dev.tipoff.bench.delivery;

import static dev.tipoff.system.client.Texts.text;

import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.ResourceUse;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.Service;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** How soon the programs are ready once the servers are up, and how much memory they take while they deliver. */
public record Footprints(int readers, int articles) {

    private static final int STARTS = 3;

    public void run(Install install, BenchReport report) {
        AtomicInteger mails = new AtomicInteger();
        try (Inbox sink = Inbox.start(mail -> mails.incrementAndGet())) {
            install.set("tipoff.mail.port", String.valueOf(sink.port())).set("tipoff.immediate.max-per-hour", "0");
            Service notifier = install.startNotifier().ready();
            Service percolator = install.startPercolator().ready();
            double notifierStart = slowestStart(notifier);
            double percolatorStart = slowestStart(percolator);

            install.api()
                    .addAll(IntStream.range(0, readers)
                            .mapToObj(i -> AlertRequest.immediate("reader" + i + "@example.org", "harbour"))
                            .toList());
            install.api().add(AlertRequest.hourly("digest@example.org", "harbour"));
            String body = "The harbour opened again after the storm. ".repeat(25);
            install.api()
                    .publishAll(IntStream.range(0, articles)
                            .mapToObj(i -> ArticleRequest.of("a" + i, "Report " + i, body))
                            .toList());
            install.kafka().awaitIdle();
            int immediate = mails.get();

            String topic = install.kafka().topics().stream()
                    .filter(name -> name.startsWith("hourly_"))
                    .findFirst()
                    .orElseThrow();
            Supplier<Run.Result> drain =
                    () -> install.runner(Map.of("tipoff.clock.offset", "PT2H"), "drain", install.prefix() + topic)
                            .finish();
            Run.Result first = drain.get();
            long began = System.nanoTime();
            Run.Result spent = drain.get();
            double spentSeconds = (System.nanoTime() - began) / 1e9;

            report.heading("footprint");
            report.line(
                    "The slowest of %d starts, until /q/health/ready answers. Memory is the peak resident size after %,d mails.",
                    STARTS, immediate);
            report.table(List.of(
                    List.of("", "seconds", "MB"),
                    List.of("percolator-service", text("%.2f", percolatorStart), ResourceUse.peakMegabytes(percolator)),
                    List.of("notifier-service", text("%.2f", notifierStart), ResourceUse.peakMegabytes(notifier)),
                    List.of("drain of a spent topic, to its exit", text("%.2f", spentSeconds), "")));
            report.check("every mail arrived", immediate == readers * articles && first.exitCode() == 0);
            report.check(
                    "the second drain found its topic spent",
                    spent.exitCode() == 0 && spent.output().contains("Nothing waits"));
        }
    }

    private static double slowestStart(Service service) {
        double slowest = 0;
        for (int start = 0; start < STARTS; start++) {
            service.stop();
            long began = System.nanoTime();
            service.restart().ready();
            slowest = Math.max(slowest, (System.nanoTime() - began) / 1e9);
        }
        return slowest;
    }
}
