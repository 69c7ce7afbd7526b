package dev.tipoff.percolator.feeds;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tipoff.core.flow.BackgroundJob;
import dev.tipoff.core.flow.Each;
import dev.tipoff.search.feeds.FeedIndex;
import dev.tipoff.search.feeds.FeedState;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Deals with the state of the feeds that this instance lacks. During a rolling upgrade, other instances may have them in
 * their settings. So such a feed is only marked, and each instance clears the marks of its own. A mark that stays hides it.
 */
@Singleton
class RemovedFeeds {

    private static final Duration FORGET_AFTER = Duration.ofDays(1);

    private final Supplier<Uni<Map<String, FeedSource>>> sources;
    private final FeedIndex index;
    private final Clock clock;

    @Inject
    RemovedFeeds(FeedSources sources, FeedIndex index, Clock clock) {
        this(sources::refresh, index, clock);
    }

    RemovedFeeds(Supplier<Uni<Map<String, FeedSource>>> sources, FeedIndex index, Clock clock) {
        this.sources = sources;
        this.index = index;
        this.clock = clock;
    }

    @Scheduled(every = "10s", concurrentExecution = SKIP)
    Uni<Void> review() {
        return BackgroundJob.run(
                "Looking for removed feeds",
                () -> sources.get().chain(known -> {
                    List<String> ofApi = known.values().stream()
                            .filter(FeedSource::isFromApi)
                            .map(FeedSource::name)
                            .toList();
                    return index.allBut(ofApi)
                            .chain(feeds -> Each.run(
                                    feeds,
                                    4,
                                    feed -> review(
                                            feed, known.containsKey(feed.state().name()))));
                }));
    }

    private Uni<Void> review(FeedIndex.Listed feed, boolean configured) {
        FeedState state = feed.state();
        boolean marked = feed.unknownSince() != null;
        if (configured) {
            return marked
                    ? index.setUnknownSince(state.name(), null)
                    : Uni.createFrom().voidItem();
        }
        boolean idle = state.lastPoll().isBefore(clock.instant().minus(FORGET_AFTER));
        if (idle && index.isUnknownToAll(feed)) {
            return index.forget(state.name());
        }
        return !marked && (idle || state.isFromSettings())
                ? index.setUnknownSince(state.name(), clock.instant())
                : Uni.createFrom().voidItem();
    }
}
