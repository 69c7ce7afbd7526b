package dev.tipoff.percolator.route;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.flow.WeightedLimiter;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.publish.MatchPublisher;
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
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends one match for each subscriber, destination and topic. */
@Singleton
public class Router {
    /**
     * What a page leaves to do.
     *
     * @param after where the next page starts, if there is one
     * @param carried the alerts of the page's last subscriber, who may have more on the next
     * @param immediate how many immediate matches the article has had so far
     */
    public record Rest(@Nullable String after, List<Route> carried, int immediate) {
        public static final Rest ALL = new Rest(null, List.of(), 0);
    }

    /** Of an article's immediate matches. The others go to a bulk topic, so no article waits behind more than these. */
    private static final int AHEAD_OF_BULK = 250;

    /** Over all articles with more, whose pages wait for each other. This sets the service's memory. */
    private static final int ROUTES_AT_ONCE = 20_000;

    private static final int WINDOWS_AT_ONCE = 8;
    private static final int SENDS_AT_ONCE = 64;

    private final MatchPublisher publisher;
    private final SaturationTracker saturationTracker;
    private final Clock clock;
    private final Counter immediateMatches;
    private final Counter digestMatches;
    private final WeightedLimiter largePages = new WeightedLimiter(ROUTES_AT_ONCE);

    Router(MatchPublisher publisher, SaturationTracker saturationTracker, Clock clock, MeterRegistry metrics) {
        this.publisher = publisher;
        this.saturationTracker = saturationTracker;
        this.clock = clock;
        this.immediateMatches = metrics.counter("tipoff.matches", "route", "immediate");
        this.digestMatches = metrics.counter("tipoff.matches", "route", "digest");
    }

    /** Completes when Kafka has the page's matches. */
    public Uni<Rest> route(Article article, VersionDecision.Alerting alerting, Rest before, Percolator.Page page) {
        Supplier<Uni<Rest>> routing = () -> routePage(article, alerting, before, page);
        return page.size() <= AHEAD_OF_BULK ? routing.get() : largePages.run(page.size(), routing);
    }

    private Uni<Rest> routePage(Article article, VersionDecision.Alerting alerting, Rest before, Percolator.Page page) {
        Deque<List<Route>> subscribers = new ArrayDeque<>(Stream.concat(before.carried().stream(), page.routes())
                .map(route -> article.urgent() ? route.withoutQuietHours() : route)
                .collect(Collectors.groupingBy(Route::subscriberId, LinkedHashMap::new, Collectors.toList()))
                .values());
        List<Route> unfinished = page.next() == null ? List.of() : subscribers.removeLast();
        Instant now = clock.instant();
        Function<List<Route>, Match> match = routes -> new Match(
                routes.get(0).subscriberId(),
                article.id(),
                routes.stream().map(Route::alertId).toList(),
                alerting.at(),
                false,
                routes.get(0).destination());
        List<Match> immediate = new ArrayList<>();
        Map<Window, List<List<Route>>> windows = new HashMap<>();
        for (List<Route> own : subscribers) {
            for (List<Route> shared : own.stream()
                    .collect(Collectors.groupingBy(Route::destination))
                    .values()) {
                Routing routing = Routing.of(shared, alerting, now);
                if (!routing.immediate().isEmpty()) {
                    immediate.add(match.apply(routing.immediate()));
                }
                routing.windows()
                        .forEach((window, routes) -> windows.computeIfAbsent(window, any -> new ArrayList<>())
                                .add(routes));
            }
        }
        return toQueues(immediate, Math.max(0, AHEAD_OF_BULK - before.immediate()))
                .chain(() -> Each.run(
                        windows.entrySet(),
                        WINDOWS_AT_ONCE,
                        window -> toWindow(window.getKey(), window.getValue(), match)))
                .replaceWith(new Rest(page.next(), unfinished, before.immediate() + immediate.size()));
    }

    private Uni<Void> toQueues(List<Match> matches, int room) {
        int ahead = Math.min(room, matches.size());
        return RetryPolicy.STANDARD
                .with(() -> publisher.immediate(matches.subList(0, ahead)))
                .chain(() -> RetryPolicy.STANDARD.with(() -> publisher.bulk(matches.subList(ahead, matches.size()))))
                .invoke(() -> immediateMatches.increment(matches.size()));
    }

    /** If the window has ended by the time Kafka has the matches, its drain may have begun without them. */
    private Uni<Void> toWindow(Window window, List<List<Route>> readers, Function<List<Route>, Match> match) {
        return RetryPolicy.STANDARD
                .with(() -> window.hasEnded(clock.instant())
                        ? Uni.createFrom().voidItem()
                        : publisher.toWindow(window, readers.stream().map(match).toList()))
                .chain(() -> Each.run(
                        window.hasEnded(clock.instant()) ? readers : List.of(),
                        SENDS_AT_ONCE,
                        routes -> RetryPolicy.STANDARD.with(
                                () -> publisher.toOpenWindow(routes.get(0).schedule(), match.apply(routes)))))
                .invoke(() -> digestMatches.increment(readers.size()))
                .chain(() -> saturationTracker.count(window, readers.stream().flatMap(List::stream)));
    }
}
