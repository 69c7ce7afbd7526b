package dev.tipoff.bench.delivery;

import static dev.tipoff.system.client.Texts.text;

import dev.tipoff.bench.measure.Comparison;
import dev.tipoff.bench.measure.Spread;
import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.Readers;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.process.Polling;
import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** How long one reader waits for a mail whose article comes just after one for a crowd, and while the crowd's mail goes. */
public record BehindCrowd(int crowd) {
    private static final Duration BETWEEN_ARTICLES = Duration.ofSeconds(2);
    private static final String SINGLE = "single@example.org";

    public void run(Install install, BenchReport report) {
        Queue<String> crowdMails = new ConcurrentLinkedQueue<>();
        Queue<Instant> singleMails = new ConcurrentLinkedQueue<>();
        try (Inbox relay = Inbox.start(mail -> {
            if (mail.recipient().equals(SINGLE)) {
                singleMails.add(mail.receivedAt());
            } else {
                crowdMails.add(mail.recipient());
            }
        })) {
            relay.onData(SlowRelay::afterDelay);
            install.set("tipoff.mail.port", String.valueOf(relay.port()))
                    .set("tipoff.immediate.max-per-hour", MailingInstall.UNREACHED_LIMIT);
            Service.awaitReady(install.startNotifier(), install.startPercolator());
            Readers.load(install.api(), Collections.nCopies(crowd, "crowd"), 0, crowd, 1, "immediate");
            install.api().add(AlertRequest.immediate(SINGLE, "single"));
            DoubleSupplier waitOfSingle = () -> waitOfSingle(install, singleMails);
            double alone = DoubleStream.generate(waitOfSingle)
                    .limit(10)
                    .skip(5)
                    .average()
                    .orElseThrow();

            install.api().publish(ArticleRequest.of("crowd", "For the crowd", ""));
            // Its matching takes longer, so the other article could otherwise be ahead of it in Kafka.
            Polling.until(() -> !crowdMails.isEmpty(), Duration.ofMinutes(2));
            List<Double> waits = new ArrayList<>(List.of(waitOfSingle.getAsDouble()));
            int before = crowdMails.size();
            while (install.kafka().lagOfServicesAnd(List.of()) > 0 && crowdMails.size() < crowd) {
                Polling.pause(BETWEEN_ARTICLES);
                waits.add(waitOfSingle.getAsDouble());
            }
            install.kafka().awaitIdle();

            report.heading("fairness");
            report.line(
                    "From publishing to the relay, for one reader beside a story for %,d. The relay takes %d ms a mail.",
                    crowd, SlowRelay.MILLIS);
            report.table(List.of(
                    List.of("alone, ms", text("%,.0f", alone)),
                    List.of("just after the story, ms", text("%,.0f", waits.get(0))),
                    List.of("the crowd's mails before it", text("%,d", before)),
                    List.of(
                            "all " + waits.size() + " while the crowd's mail went, ms",
                            Spread.of(waits, wait -> wait).toString())));
            report.compare("one reader's wait behind a crowd, ms", waits.get(0));
            report.line("The target is under 1,000 ms.");
            report.check(
                    "the crowd's mails",
                    Comparison.of(
                            IntStream.range(0, crowd).mapToObj(Readers::address).toList(), crowdMails));
        }
    }

    private static double waitOfSingle(Install install, Queue<Instant> mails) {
        StepProgress progress = new StepProgress("the single reader's mail", 1);
        Instant published = Instant.now();
        install.api().publish(ArticleRequest.of("single" + published.toEpochMilli(), "For a single reader", ""));
        progress.await(mails::size, () -> install.kafka().lagOfServicesAnd(List.of()) == 0);
        return (double) Duration.between(published, mails.remove()).toMillis();
    }
}
