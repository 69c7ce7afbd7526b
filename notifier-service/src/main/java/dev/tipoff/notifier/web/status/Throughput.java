package dev.tipoff.notifier.web.status;

import dev.tipoff.core.flow.Each;
import dev.tipoff.search.articles.ArticleIndex;
import dev.tipoff.store.history.OutcomeCounts;
import io.quarkus.qute.TemplateData;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;

/** What came in and what went out, in the last five minutes, hour and day. Each period begins on a full minute. */
@Singleton
public class Throughput {

    @TemplateData
    public record Flow(String label, List<Long> counts) {}

    private static final Duration DAY = Duration.ofDays(1);
    private static final List<Duration> PERIODS = List.of(Duration.ofMinutes(5), Duration.ofHours(1), DAY);

    private final ArticleIndex articles;
    private final OutcomeCounts activity;

    Throughput(ArticleIndex articles, OutcomeCounts activity) {
        this.articles = articles;
        this.activity = activity;
    }

    Uni<Flow> in(Instant now) {
        return Each.map(PERIODS, PERIODS.size(), period -> articles.receivedSince(start(period, now)))
                .map(counts -> new Flow("New articles", counts));
    }

    Uni<List<Flow>> out(Instant now) {
        return activity.since(start(DAY, now))
                .map(counts -> Arrays.stream(OutcomeCounts.Kind.values())
                        .map(kind -> new Flow(
                                label(kind),
                                PERIODS.stream()
                                        .map(period -> sum(counts, kind, start(period, now)))
                                        .toList()))
                        .toList());
    }

    private static long sum(List<OutcomeCounts.Count> counts, OutcomeCounts.Kind kind, Instant from) {
        return counts.stream()
                .filter(each -> each.kind() == kind && !each.minute().isBefore(from))
                .mapToLong(OutcomeCounts.Count::count)
                .sum();
    }

    private static Instant start(Duration period, Instant now) {
        return now.minus(period).truncatedTo(ChronoUnit.MINUTES);
    }

    private static String label(OutcomeCounts.Kind kind) {
        return switch (kind) {
            case IMMEDIATE_MAIL -> "Immediate mails sent";
            case DIGEST_MAIL -> "Digests sent";
            case WEBHOOK -> "Webhooks sent";
            case HELD -> "Held back";
            case DEFERRED -> "Deferred";
            case FAILED -> "Failed";
            case BOUNCE -> "Bounces";
            case COMPLAINT -> "Complaints";
            case UNTIED_REPORT -> "Reports of mail not known as ours";
        };
    }
}
