package dev.tipoff.bench.delivery;

import static dev.tipoff.system.client.Texts.text;

import dev.tipoff.bench.measure.Latencies;
import dev.tipoff.bench.measure.Spread;
import dev.tipoff.bench.run.BenchFailure;
import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.servers.process.Polling;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How long a mail takes from its article's publishing to the relay. Time counts from when the article was due, so a
 * publisher that is held up hides nothing.
 */
public record MailLag(int seconds, int repeats) {
    private static final int QUIET_SHARE = 10;

    public void run(MailingInstall mailing, double topRate, BenchReport report) {
        List<Latencies> busy = new ArrayList<>();
        for (int round = 1; round <= repeats; round++) {
            busy.add(steadily(mailing, "mails at half rate, round " + round, topRate / 2));
        }
        Latencies quiet = steadily(mailing, "mails at a tenth of the rate", topRate / QUIET_SHARE);

        report.heading("latency");
        report.line(
                "From when an article is due at the API until the relay has read a mail of it. The top rate is %,.0f mails a second.",
                topRate);
        report.line(
                "Articles come at even intervals, however many mails each calls for: %d rounds of %d s, and one of the baseline.",
                repeats, seconds);
        report.table(List.of(
                List.of(Spread.LEGEND, "mails", "50th, ms", "95th, ms", "99th, ms"),
                row("half of the top rate", busy),
                row("a tenth, the baseline", List.of(quiet))));
        report.compare(
                "95th percentile at half of the top rate, ms",
                Spread.of(busy, lags -> lags.millis(0.95)).median());
        report.line("The target is under 500 ms at the 95th percentile, at half of the top rate.");
        report.check("Tipoff's mails against Lucene Monitor's matches", mailing.closeAccount());
    }

    private Latencies steadily(MailingInstall mailing, String step, double mailsPerSecond) {
        MailingInstall.Batch batch = mailing.batch((int) Math.ceil(mailsPerSecond * seconds));
        Duration interval = Duration.ofNanos(
                (long) (1e9 * batch.mails() / mailsPerSecond / batch.articles().size()));
        Map<Integer, Instant> due = new HashMap<>();
        MailingInstall.Sent sent = mailing.send(step, batch, api -> {
            Instant next = Instant.now();
            for (NumberedArticle article : batch.articles()) {
                Polling.pause(Duration.between(Instant.now(), next).plusMillis(1));
                due.put(article.number(), next);
                api.publish(article.forApi());
                next = next.plus(interval);
            }
        });
        Latencies lags = new Latencies();
        for (SlowRelay.Arrival arrival : sent.arrivals()) {
            // A mail of any other article fails the check.
            Instant began = due.get(arrival.hit().article());
            if (began != null) {
                lags.add(Duration.between(began, arrival.mail().receivedAt()));
            }
        }
        if (lags.size() == 0) {
            throw new BenchFailure(step + ": no mail came.");
        }
        return lags;
    }

    private static List<String> row(String label, List<Latencies> rounds) {
        return Stream.concat(
                        Stream.of(
                                label,
                                text(
                                        "%,d",
                                        rounds.stream()
                                                .mapToInt(Latencies::size)
                                                .sum())),
                        Stream.of(0.5, 0.95, 0.99)
                                .map(share -> Spread.of(rounds, lags -> lags.millis(share))
                                        .toString()))
                .toList();
    }
}
