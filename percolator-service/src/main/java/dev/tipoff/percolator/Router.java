package dev.tipoff.percolator;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.flow.Budget;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Patience;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.Match;
import dev.tipoff.messaging.Outbox;
import dev.tipoff.search.Percolator;
import dev.tipoff.search.Route;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends one match for each subscriber, destination and topic. It holds one page of an article's matches at a time. */
@Singleton
class Router {

    /** Over all articles. Each send holds several KB until Kafka answers, so this sets the service's memory. */
    private static final int SENDS_AT_ONCE = 384;

    private static final int SENDS_OF_AN_ARTICLE = SENDS_AT_ONCE / 3;

    private final Percolator percolator;
    private final Outbox outbox;
    private final Saturator saturator;
    private final Clock clock;
    private final Counter immediateMatches;
    private final Counter digestMatches;
    private final Budget sends = new Budget(SENDS_AT_ONCE);

    Router(Percolator percolator, Outbox outbox, Saturator saturator, Clock clock, MeterRegistry metrics) {
        this.percolator = percolator;
        this.outbox = outbox;
        this.saturator = saturator;
        this.clock = clock;
        this.immediateMatches = metrics.counter("tipoff.matches", "route", "immediate");
        this.digestMatches = metrics.counter("tipoff.matches", "route", "digest");
    }

    /** Completes when Kafka has every match. */
    Uni<Void> percolateAndRoute(Article article, Verdict.Alerting alerting) {
        return fromPage(article, alerting, null, List.of());
    }

    /** @param carried the alerts of the last page's last subscriber, who may have more on this one */
    private Uni<Void> fromPage(
            Article article, Verdict.Alerting alerting, @Nullable String after, List<Route> carried) {
        return Patience.STANDARD
                .with(() -> percolator.match(
                        article, new Percolator.Audience(alerting.createdBy(), alerting.at(), clock.instant()), after))
                .chain(page -> {
                    String next = page.next();
                    int atOnce = Math.min(carried.size() + page.size(), SENDS_OF_AN_ARTICLE);
                    return sends.run(atOnce, () -> routePage(article.id(), alerting, carried, page))
                            .chain(unfinished -> next == null
                                    ? Uni.createFrom().voidItem()
                                    : fromPage(article, alerting, next, unfinished));
                });
    }

    /** Gives the alerts that are carried to the next page. */
    private Uni<List<Route>> routePage(
            String articleId, Verdict.Alerting alerting, List<Route> carried, Percolator.Page page) {
        Deque<List<Route>> subscribers = new ArrayDeque<>(Stream.concat(carried.stream(), page.routes())
                .collect(Collectors.groupingBy(Route::subscriberId, LinkedHashMap::new, Collectors.toList()))
                .values());
        List<Route> unfinished = page.next() == null ? List.of() : subscribers.removeLast();
        return Each.run(subscribers, SENDS_OF_AN_ARTICLE, routes -> routeSubscriber(articleId, alerting, routes))
                .replaceWith(unfinished);
    }

    private Uni<Void> routeSubscriber(String articleId, Verdict.Alerting alerting, List<Route> routes) {
        return routes.size() == 1
                ? route(articleId, alerting, routes)
                : Each.run(
                        routes.stream()
                                .collect(Collectors.groupingBy(Route::destination))
                                .values(),
                        1,
                        shared -> route(articleId, alerting, shared));
    }

    private Uni<Void> route(String articleId, Verdict.Alerting alerting, List<Route> routes) {
        Instant now = clock.instant();
        List<Route> immediate = new ArrayList<>();
        Map<Window, List<Route>> windows = new HashMap<>();
        for (Route route : routes) {
            if (route.schedule().isImmediate()) {
                immediate.add(route);
            } else if (!alerting.repeat()
                    || !route.schedule().windowAt(alerting.at()).hasEnded(now)) {
                // An earlier digest may only have counted this content, so the ledger could not stop its repeat.
                windows.computeIfAbsent(route.schedule().windowAt(now), window -> new ArrayList<>())
                        .add(route);
            }
        }
        Uni<Void> atOnce = immediate.isEmpty()
                ? Uni.createFrom().voidItem()
                : Patience.STANDARD
                        .with(() -> outbox.immediate(match(articleId, alerting, immediate)))
                        .invoke(() -> immediateMatches.increment());
        return windows.isEmpty()
                ? atOnce
                : atOnce.chain(() ->
                        Each.run(windows.values(), 1, shared -> toWindow(match(articleId, alerting, shared), shared)));
    }

    private Uni<Void> toWindow(Match match, List<Route> routes) {
        return Patience.STANDARD
                .with(() -> outbox.toOpenWindow(routes.get(0).schedule(), match))
                .invoke(() -> digestMatches.increment())
                .chain(() -> Each.run(routes, 1, saturator::count));
    }

    private static Match match(String articleId, Verdict.Alerting alerting, List<Route> routes) {
        return new Match(
                routes.get(0).subscriberId(),
                articleId,
                routes.stream().map(Route::alertId).toList(),
                alerting.at(),
                false,
                routes.get(0).destination());
    }
}
