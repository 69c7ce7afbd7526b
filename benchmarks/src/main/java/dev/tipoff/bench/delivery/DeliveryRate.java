package dev.tipoff.bench.delivery;

import dev.tipoff.bench.matching.LoadedAlerts;
import dev.tipoff.bench.measure.Comparison;
import dev.tipoff.bench.measure.Spread;
import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.workload.Hit;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The top rate of immediate mail through a slow relay, beside a serial loop that sends the same mails. */
public record DeliveryRate(int mails, int repeats, int baselineSeconds) {
    private static final int WARM_UP_ROUNDS = 3;

    private record Round(double rate, double cpuMillisEach, double loopRate) {}

    /** Gives the median rate, in mails a second. */
    public double run(LoadedAlerts loadedAlerts, MailingInstall mailing, BenchReport report) throws IOException {
        List<Round> rounds = new ArrayList<>();
        Comparison<Hit> looped;
        try (SerialLoop loop = new SerialLoop(loadedAlerts.install())) {
            MailingInstall.Sent warmUp = mailing.sendAtOnce("mails, warm-up", mailing.batch(WARM_UP_ROUNDS * mails));
            loop.rate(warmUp.arrivals(), baselineSeconds);
            mailing.rest();
            for (int round = 1; round <= repeats; round++) {
                MailingInstall.Batch batch = mailing.batch(mails);
                Duration cpu = mailing.notifierCpu();
                MailingInstall.Sent sent = mailing.sendAtOnce("mails, round " + round, batch);
                mailing.rest();
                rounds.add(new Round(
                        sent.arrivals().size() / sent.seconds(),
                        (double) mailing.notifierCpu().minus(cpu).toMillis() / batch.mails(),
                        loop.rate(sent.arrivals(), baselineSeconds)));
            }
            looped = loop.outcome();
        }
        Spread rate = Spread.of(rounds, Round::rate);
        report.heading("delivery");
        report.line(
                "%,d alerts, one subscriber each, with the burst limit off. The relay takes %d ms a mail.",
                loadedAlerts.size(), SlowRelay.MILLIS);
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
                List.of(
                        "the notifier's CPU ms a mail",
                        Spread.of(rounds, Round::cpuMillisEach).toString())));
        report.line("The target is 8 times the serial loop or more.");
        report.check("Tipoff's mails against Lucene Monitor's matches", mailing.closeAccount());
        report.check("the serial loop's mails", looped);
        return rate.median();
    }
}
