package dev.tipoff.bench.delivery;

import static dev.tipoff.system.client.Texts.text;

import dev.tipoff.bench.measure.Comparison;
import dev.tipoff.bench.measure.Spread;
import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.SeenApi;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How long healthy readers wait for their mail behind recipients whom the relay refuses, against how long alone. */
public final class RefusedReaders {
    private static final Group REFUSED = new Group("refused", 70);
    private static final Group TAKEN = new Group("taken", 70);
    private static final List<Group> HEALTHY = List.of(new Group("few", 20), new Group("many", 200));
    private static final int WARM_UP_ROUNDS = 2;

    /** Readers who follow one word, which also starts their addresses. */
    private record Group(String word, int size) {
        List<String> addresses() {
            return IntStream.range(0, size)
                    .mapToObj(i -> word + i + "@example.org")
                    .toList();
        }
    }

    /** The mean waits, in milliseconds. */
    private record Round(double alone, double behindRefused, double behindTaken) {}

    private final Install install;
    private final Queue<ReceivedMail> mails = new ConcurrentLinkedQueue<>();
    private final AtomicInteger refusals = new AtomicInteger();
    private int articles;
    private int refusalsOwed;
    private boolean allArrivedOnce = true;

    public RefusedReaders(Install install) {
        this.install = install;
    }

    public void run(int repeats, BenchReport report) {
        try (Inbox relay = Inbox.start(mails::add)) {
            relay.onRecipient(this::answer);
            relay.onData(SlowRelay::afterDelay);
            install.set("tipoff.mail.port", String.valueOf(relay.port()))
                    .set("tipoff.immediate.max-per-hour", "0")
                    // So that one round's retries do not fall into another's time alone.
                    .set("tipoff.retry.first-delay", "1h")
                    .set("mp.messaging.connector.smallrye-kafka.auto.commit.interval.ms", "100");
            Service.awaitReady(install.startNotifier(), install.startPercolator());
            install.api()
                    .addAll(Stream.concat(Stream.of(REFUSED, TAKEN), HEALTHY.stream())
                            .flatMap(group -> group.addresses().stream()
                                    .map(address -> AlertRequest.immediate(address, group.word())))
                            .toList());
            rounds(HEALTHY.get(1), WARM_UP_ROUNDS);

            List<List<String>> table = new ArrayList<>();
            table.add(List.of(
                    Spread.LEGEND,
                    "alone, ms",
                    "behind 70 refused, ms",
                    "times alone",
                    "behind 70 taken, times alone"));
            HEALTHY.forEach(healthy -> table.add(row(healthy, rounds(healthy, repeats))));

            report.heading("refusals");
            report.line(
                    "The mean time from publishing to the relay, which takes %d ms over a mail. The others' article is published just before.",
                    SlowRelay.MILLIS);
            report.table(table);
            report.line("The target is at most 2 times alone.");
            report.check("each healthy reader had each mail once", allArrivedOnce);
            report.check(
                    text("the relay refused %,d of %,d mails, once each", refusals.get(), refusalsOwed),
                    refusals.get() == refusalsOwed);
        }
    }

    private Reply answer(String recipient) {
        if (!recipient.startsWith(REFUSED.word())) {
            return Reply.accept();
        }
        refusals.incrementAndGet();
        return Reply.refuse(454, "4.7.1 <" + recipient + ">: Relay access denied");
    }

    private List<Round> rounds(Group healthy, int count) {
        refusalsOwed += count * REFUSED.size();
        return Stream.generate(() -> new Round(
                        meanWait(healthy, List.of()),
                        meanWait(healthy, List.of(REFUSED)),
                        meanWait(healthy, List.of(TAKEN))))
                .limit(count)
                .toList();
    }

    private double meanWait(Group healthy, List<Group> ahead) {
        StepProgress progress = new StepProgress(text("%s behind %s", healthy, ahead), healthy.size());
        ahead.forEach(this::publishFor);
        Instant published = Instant.now();
        publishFor(healthy);
        progress.await(() -> mailsTo(healthy).count());
        install.kafka()
                .awaitIdle(List.of(Subscription.NEWS, Subscription.IMMEDIATE, SeenApi.SEEN), Duration.ofMinutes(3));

        List<ReceivedMail> came = mailsTo(healthy).toList();
        mails.clear();
        allArrivedOnce &= Comparison.of(
                        healthy.addresses(),
                        came.stream().map(ReceivedMail::recipient).toList())
                .passes();
        return came.stream()
                .mapToLong(
                        mail -> Duration.between(published, mail.receivedAt()).toMillis())
                .average()
                .orElseThrow();
    }

    private Stream<ReceivedMail> mailsTo(Group group) {
        return mails.stream().filter(mail -> mail.recipient().startsWith(group.word()));
    }

    private void publishFor(Group group) {
        articles++;
        install.api().publish(ArticleRequest.of("a" + articles, "Report " + articles, "News of " + group.word()));
    }

    private static List<String> row(Group healthy, List<Round> rounds) {
        Stream<ToDoubleFunction<Round>> figures = Stream.of(
                Round::alone,
                Round::behindRefused,
                round -> round.behindRefused() / round.alone(),
                round -> round.behindTaken() / round.alone());
        return Stream.concat(
                        Stream.of(healthy.size() + " healthy readers"),
                        figures.map(figure -> Spread.of(rounds, figure).toString()))
                .toList();
    }
}
