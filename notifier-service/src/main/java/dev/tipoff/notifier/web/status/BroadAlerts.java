package dev.tipoff.notifier.web.status;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.search.percolate.BroadAlertSearch;
import io.quarkus.qute.TemplateData;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The alerts that match the most articles of the last day. The search is costly, so there is one at a time, it goes on
 * when a page stops waiting for it, and its answer serves for a while.
 */
@Singleton
public class BroadAlerts {

    @TemplateData
    public record Share(AlertRow alert, long matches, long percent) {}

    @TemplateData
    public record Top(long articles, List<Share> alerts) {}

    private static final int LISTED = 10;
    private static final Duration FRESH = Duration.ofSeconds(30);

    private final BroadAlertSearch search;
    private final Clock clock;
    private final AsyncCache<Duration, Top> bySpan =
            Caffeine.newBuilder().expireAfterWrite(FRESH).buildAsync();

    BroadAlerts(BroadAlertSearch search, Clock clock) {
        this.search = search;
        this.clock = clock;
    }

    Uni<Top> top() {
        return Uni.createFrom()
                .completionStage(() -> bySpan.get(Duration.ofDays(1), (span, executor) -> rank(span))
                        .copy());
    }

    private CompletableFuture<Top> rank(Duration span) {
        return search.since(clock.instant().minus(span), LISTED)
                .map(BroadAlerts::shares)
                .subscribeAsCompletionStage();
    }

    private static Top shares(BroadAlertSearch.Ranking ranking) {
        return new Top(
                ranking.articles(),
                ranking.broadestFirst().stream()
                        .map(broad -> new Share(
                                AlertRow.of(broad.alert()),
                                broad.matches(),
                                Math.min(100, Math.round(100.0 * broad.matches() / ranking.articles()))))
                        .toList());
    }
}
