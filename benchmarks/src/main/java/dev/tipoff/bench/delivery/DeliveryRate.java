package dev.tipoff.bench.delivery;

import dev.tipoff.bench.delivery.MailingInstall.CpuTimes;
import dev.tipoff.bench.matching.LoadedAlerts;
import dev.tipoff.bench.measure.Comparison;
import dev.tipoff.bench.measure.Spread;
import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.workload.Hit;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The top rate of immediate mail through a slow relay, beside a serial loop that sends the same mails. */
public record DeliveryRate(int mails, int repeats, int baselineSeconds) {
    private static final int WARM_UP_ROUNDS = 3;

    private record Round(MailingInstall.Sent sent, double loopRate) {
        double rate() {
            return sent.arrivals().size() / sent.seconds();
        }

        double millisEach(Function<CpuTimes, Duration> part) {
            return (double) part.apply(sent.after())
                            .minus(part.apply(sent.before()))
                            .toMillis()
                    / sent.arrivals().size();
        }
    }

    /** Gives the median rate, in mails a second. */
    public double run(LoadedAlerts loadedAlerts, MailingInstall mailing, BenchReport report) throws IOException {
        List<Round> rounds = new ArrayList<>();
        Comparison<Hit> looped;
        try (SerialLoop loop = new SerialLoop(loadedAlerts.install())) {
            // All readers get their history first, so that Cassandra has put it away by the time of the rounds.
            MailingInstall.Batch first = mailing.batch(WARM_UP_ROUNDS * mails);
            List<MailingInstall.Batch> batches =
                    Stream.generate(() -> mailing.batch(mails)).limit(repeats).toList();
            loop.rate(mailing.sendAtOnce("mails, warm-up", first).arrivals(), baselineSeconds);
            for (MailingInstall.Batch batch : batches) {
                MailingInstall.Sent sent = mailing.sendAtOnce("mails, round " + (rounds.size() + 1), batch);
                rounds.add(new Round(sent, loop.rate(sent.arrivals(), baselineSeconds)));
            }
            looped = loop.outcome();
        }
        Spread rate = Spread.of(rounds, Round::rate);
        report.heading("delivery");
        report.line(
                "%,d alerts, one subscriber each, with a burst limit that is never reached. The relay takes %d ms a mail.",
                loadedAlerts.size(), SlowRelay.MILLIS);
        report.line("Each reader has %s.", PastMonth.DESCRIPTION);
        report.line(
                "Tipoff: %d rounds of %,d mails or a few more, from publishing their articles to the last mail, so with matching.",
                repeats, mails);
        report.line(
                "Serial loop: check, send and record, on one connection, with those finished mails, for %d s a round.",
                baselineSeconds);
        report.table(List.of(
                List.of("", Spread.LEGEND),
                List.of("Tipoff, mails a second", rate.toString()),
                List.of(
                        "serial loop, mails a second",
                        Spread.of(rounds, Round::loopRate).toString()),
                List.of(
                        "times the serial loop",
                        Spread.of(rounds, round -> round.rate() / round.loopRate())
                                .toString()),
                cpu("CPU ms a mail, over all processes", rounds, CpuTimes::machine),
                cpu("  of the notifier", rounds, CpuTimes::notifier),
                cpu("  of the percolator", rounds, CpuTimes::percolator),
                cpu("  of Elasticsearch", rounds, CpuTimes::elasticsearch),
                cpu("  of the benchmark and its relay", rounds, CpuTimes::benchmark)));
        report.compare("immediate mails a second", rate.median());
        report.compare(
                "CPU ms an immediate mail",
                Spread.of(rounds, round -> round.millisEach(CpuTimes::machine)).median());
        report.line("The target is 8 times the serial loop or more.");
        report.check("Tipoff's mails against Lucene Monitor's matches", mailing.closeAccount());
        report.check("the serial loop's mails", looped);
        return rate.median();
    }

    private static List<String> cpu(String label, List<Round> rounds, Function<CpuTimes, Duration> part) {
        return List.of(label, Spread.of(rounds, round -> round.millisEach(part)).toString());
    }
}
