package dev.tipoff.bench.delivery;

import static dev.tipoff.system.client.Texts.text;

import dev.tipoff.bench.matching.Percolation;
import dev.tipoff.bench.matching.SearchClient;
import dev.tipoff.bench.measure.Comparison;
import dev.tipoff.bench.run.BenchFailure;
import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.DigestWorkload;
import dev.tipoff.bench.workload.Hit;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.bench.workload.Readers;
import dev.tipoff.bench.workload.Workload;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.process.Polling;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.ResourceUse;
import dev.tipoff.system.install.Run;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One drain of an hourly window, in which every subscriber has five articles. */
public record DigestDrain(int subscribers) {
    private static final int SAMPLE = 200;
    private static final int MILLIS_BETWEEN_LOOKS = 50;

    private record Drained(double seconds, ResourceUse footprint) {}

    public void run(Install install, SearchClient cluster, Workload workload, BenchReport report) {
        DigestWorkload storylines = new DigestWorkload(workload, subscribers);
        String topic = fillWindow(install, storylines);
        new PastMonth(install).giveTo(IntStream.range(0, subscribers).boxed().toList());
        cluster.settle(install.prefix() + "*");

        Queue<Integer> recipients = new ConcurrentLinkedQueue<>();
        Queue<ReceivedMail> sample = new ConcurrentLinkedQueue<>();
        // Odd, so that it does not keep step with the storylines of a round number of subscribers.
        int stride = subscribers / SAMPLE | 1;
        long clusterCpu;
        int warmUp;
        Drained drained;
        try (Inbox sink = Inbox.start(mail -> {
            int reader = Readers.numberOf(mail.recipient());
            recipients.add(reader);
            if (reader % stride == 0) {
                sample.add(mail);
            }
        })) {
            drain(install, topic, sink, "--shard=0", "--of=2");
            warmUp = sink.count();
            clusterCpu = cluster.cpuMillis();
            drained = drain(install, topic, sink);
        }
        clusterCpu = cluster.cpuMillis() - clusterCpu;
        double rate = (recipients.size() - warmUp) / drained.seconds();
        byte[] typical = sample.stream()
                .map(ReceivedMail::raw)
                .sorted(Comparator.comparingInt(raw -> raw.length))
                .skip(sample.size() / 2)
                .findFirst()
                .orElseThrow(() ->
                        new BenchFailure("The drain sent " + recipients.size() + " digests, and none to the sample."));
        StepProgress.say("probing the sink");
        double sinkRate = SinkProbe.mailsPerSecond(typical);

        report.heading("digests");
        report.line(
                "%,d subscribers, each with an hourly alert of their own and 5 matches that the percolator service routed.",
                subscribers);
        report.line("Each has %s.", PastMonth.DESCRIPTION);
        report.line(
                "A first drain sends %,d as a warm-up. A second sends the rest, timed from its start to its exit.",
                warmUp);
        long peak = drained.footprint().peakKilobytes();
        report.table(List.of(
                List.of("digests a second", text("%.0f", rate)),
                List.of("seconds", text("%.1f", drained.seconds())),
                List.of(
                        "the drain's CPU seconds",
                        text("%.1f", drained.footprint().cpu().toMillis() / 1e3)),
                List.of("the drain's peak RSS, MB", peak == 0 ? "unknown" : text("%,d", peak / 1024)),
                List.of("Elasticsearch's CPU seconds", text("%.1f", clusterCpu / 1e3)),
                List.of("median mail, KB", text("%.1f", typical.length / 1024.0)),
                List.of("the sink's top rate, " + SinkProbe.CONNECTIONS + " connections", text("%,.0f", sinkRate))));
        report.compare("digests a second", rate);
        report.line("The target is 3 times the rate of format version 1.");
        report.check(
                "one digest each",
                Comparison.of(IntStream.range(0, subscribers).boxed().toList(), recipients));
        report.check(
                "the articles in " + sample.size() + " digests",
                Comparison.of(
                        IntStream.iterate(0, reader -> reader < subscribers, reader -> reader + stride)
                                .boxed()
                                .flatMap(reader -> storylines.hitsOf(reader).stream())
                                .toList(),
                        sample.stream().flatMap(mail -> listed(mail).stream()).toList()));
    }

    /** The services' clock starts on a past hour, which gives them that whole hour to fill its window. */
    private String fillWindow(Install install, DigestWorkload storylines) {
        Instant end = Instant.now().truncatedTo(ChronoUnit.HOURS).minus(Duration.ofHours(1));
        Readers.subscribe(install.clockAt(end.minus(Duration.ofHours(2))), storylines.queries(), "hourly");
        try (Percolation percolation = new Percolation(install.clockAt(end.minus(Duration.ofHours(1))))) {
            percolation.feed("articles into the window", storylines.articles());
        }
        String topic = "hourly_" + end.toEpochMilli();
        long matches = install.kafka().matches(topic);
        if (matches != (long) subscribers * DigestWorkload.ARTICLES_EACH) {
            throw new BenchFailure(text(
                    "The window has %,d matches, which is not 5 for each of %,d subscribers.", matches, subscribers));
        }
        return topic;
    }

    private Drained drain(Install install, String topic, Inbox sink, String... options) {
        install.clockOffset(Duration.ZERO).set("tipoff.mail.port", String.valueOf(sink.port()));
        StepProgress progress = new StepProgress("digests", subscribers);
        Run drain = install.runner(Stream.concat(Stream.of("drain", install.prefix() + topic), Stream.of(options))
                .toArray(String[]::new));
        StepProgress.say("the drain has started, pid %d", drain.process().pid());
        ResourceUse footprint = ResourceUse.NONE;
        // A drain that makes no progress exits by itself.
        while (drain.process().isAlive()) {
            footprint = footprint.updated(drain.process().pid());
            progress.reached(sink.count());
            Polling.pause(Duration.ofMillis(MILLIS_BETWEEN_LOOKS));
        }
        Run.Result result = drain.finish();
        if (result.exitCode() != 0) {
            throw new BenchFailure("The drain exited with " + result.exitCode() + " after " + sink.count()
                    + " digests:\n" + String.join("\n", drain.process().log().tail(15)));
        }
        return new Drained(progress.finish(), footprint);
    }

    private static List<Hit> listed(ReceivedMail mail) {
        return NumberedArticle.linkedFrom(mail.text()).stream()
                .map(article -> new Hit(article, Readers.numberOf(mail.recipient())))
                .toList();
    }
}
