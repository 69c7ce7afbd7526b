package dev.tipoff.bench.delivery;

import static dev.tipoff.system.client.Texts.text;

import dev.tipoff.bench.matching.Baseline;
import dev.tipoff.bench.matching.LoadedAlerts;
import dev.tipoff.bench.measure.Comparison;
import dev.tipoff.bench.run.BenchFailure;
import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.Hit;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** From {@code tipoff publish} to SMTP: every mail that the plain loop calls for arrives, once. */
public record MainJob(int articles) {

    /** Mails whatever is on {@code immediate}, so no earlier benchmark may have left matches there. */
    public void run(LoadedAlerts loadedAlerts, List<NumberedArticle> first, BenchReport report) throws IOException {
        Baseline loop = loadedAlerts.baseline(Baseline.Kind.PLAIN_LOOP);
        StepProgress.say("plain loop, expected mails");
        List<Hit> expected = loop.trial(first).hits();

        Install install = loadedAlerts.install();
        Path file = Files.writeString(
                install.folder().resolve("articles.jsonl"),
                Json.lines(first.stream().map(NumberedArticle::json).toList()));
        Queue<Hit> mailed = new ConcurrentLinkedQueue<>();
        double seconds;
        try (Inbox sink = Inbox.start(mail -> mailed.add(Hit.in(mail)))) {
            install.set("tipoff.mail.port", String.valueOf(sink.port())).set("tipoff.immediate.max-per-hour", "0");
            Service notifier = loadedAlerts.notifier().restart();
            Service percolator = install.startPercolator();
            Service.awaitReady(notifier, percolator);
            install.kafka().awaitMembers(Subscription.NEWS, 1);
            install.kafka().awaitMembers(Subscription.IMMEDIATE, 1);
            StepProgress.say("the notifier is ready, pid %d", notifier.process().pid());

            StepProgress mailing = new StepProgress("mails", expected.size());
            Run.Result published = install.tipoff("publish", file.toString()).finish();
            if (published.exitCode() != 0) {
                throw new BenchFailure("tipoff publish failed: " + published.output());
            }
            seconds = mailing.await(sink::count, () -> install.kafka().lagOfServicesAnd(List.of()) == 0);
            // A repeat may come after the last expected mail.
            install.kafka().awaitIdle();
            percolator.stop();
            notifier.stop();
        } finally {
            Files.delete(file);
        }

        report.heading("main-job");
        report.line(
                "%,d alerts, one subscriber each. %,d articles through tipoff publish, with the burst limit off.",
                loadedAlerts.size(), articles);
        report.line("Timed from the command's start to the last mail over SMTP, with services that have just started.");
        report.table(List.of(
                List.of("mails expected by the plain loop", text("%,d", expected.size())),
                List.of("mails received", text("%,d", mailed.size())),
                List.of("seconds", text("%.1f", seconds)),
                List.of("mails a second", text("%.0f", mailed.size() / seconds))));
        report.check("mails", Comparison.of(expected, mailed));
    }
}
