package dev.tipoff.percolator.route;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.flow.WeightedLimiter;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.percolator.ingest.VersionDecision;
import dev.tipoff.percolator.match.SaturationTracker;
import dev.tipoff.search.alerts.Route;
import dev.tipoff.search.percolate.Percolator;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends one match for each subscriber, destination and topic.  */
@Singleton
public class Router {

    /**
     * What a page leaves to do.
     *
     * @param after where the next page starts, if there is one
     * @param carried the alerts of the page's last subscriber, who may have more on the next
     */
    public record Rest(@Nullable String after, List<Route> carried) {}

    /** Over all articles. Each send holds several KB until Kafka answers, so this sets the service's memory. */
    private static final int SENDS_AT_ONCE = 384;

    private static final int SENDS_OF_AN_ARTICLE = SENDS_AT_ONCE / 3;

    private final KafkaPublisher publisher;
    private final SaturationTracker saturationTracker;
    private final Clock clock;
    private final Counter immediateMatches;
    private final Counter digestMatches;
    private final WeightedLimiter sends = new WeightedLimiter(SENDS_AT_ONCE);

    Router(KafkaPublisher publisher, SaturationTracker saturationTracker, Clock clock, MeterRegistry metrics) {

        this.publisher = publisher;
        this.saturationTracker = saturationTracker;
        this.clock = clock;
        this.immediateMatches = metrics.counter("tipoff.matches", "route", "immediate");
        this.digestMatches = metrics.counter("tipoff.matches", "route", "digest");
    }

    /** Completes when Kafka has the page's matches. */
    public Uni<Rest> route(
            String articleId, VersionDecision.Alerting alerting, List<Route> carried, Percolator.Page page) {
        int atOnce = Math.min(carried.size() + page.size(), SENDS_OF_AN_ARTICLE);
        return sends.run(atOnce, () -> routePage(articleId, alerting, carried, page));
    }

    private Uni<Rest> routePage(
            String articleId, VersionDecision.Alerting alerting, List<Route> carried, Percolator.Page page) {
        Deque<List<Route>> subscribers = new ArrayDeque<>(Stream.concat(carried.stream(), page.routes())
                .collect(Collectors.groupingBy(Route::subscriberId, LinkedHashMap::new, Collectors.toList()))
                .values());
        List<Route> unfinished = page.next() == null ? List.of() : subscribers.removeLast();
        return Each.run(subscribers, SENDS_OF_AN_ARTICLE, routes -> routeSubscriber(articleId, alerting, routes))
                .replaceWith(new Rest(page.next(), unfinished));
    }

    private Uni<Void> routeSubscriber(String articleId, VersionDecision.Alerting alerting, List<Route> routes) {
        return routes.size() == 1
                ? routeDestination(articleId, alerting, routes)
                : Each.run(
                        routes.stream()
                                .collect(Collectors.groupingBy(Route::destination))
                                .values(),
                        1,
                        shared -> routeDestination(articleId, alerting, shared));
    }

    private Uni<Void> routeDestination(String articleId, VersionDecision.Alerting alerting, List<Route> routes) {
        Routing routing = Routing.of(routes, alerting, clock.instant());
        List<Route> immediate = routing.immediate();
        Uni<Void> atOnce = immediate.isEmpty()
                ? Uni.createFrom().voidItem()
                : RetryPolicy.STANDARD
                        .with(() -> publisher.immediate(match(articleId, alerting, immediate)))
                        .invoke(() -> immediateMatches.increment());
        return routing.windows().isEmpty()
                ? atOnce
                : atOnce.chain(() -> Each.run(
                        routing.windows().values(), 1, shared -> toWindow(match(articleId, alerting, shared), shared)));
    }

    private Uni<Void> toWindow(Match match, List<Route> routes) {
        return RetryPolicy.STANDARD
                .with(() -> publisher.toOpenWindow(routes.get(0).schedule(), match))
                .invoke(() -> digestMatches.increment())
                .chain(() -> Each.run(routes, 1, saturationTracker::count));
    }

    private static Match match(String articleId, VersionDecision.Alerting alerting, List<Route> routes) {
        return new Match(
                routes.get(0).subscriberId(),
                articleId,
                routes.stream().map(Route::alertId).toList(),
                alerting.at(),
                false,
                routes.get(0).destination());
    }
}
