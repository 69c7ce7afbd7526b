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
import java.time.Instant;
import java.util.Set;

/**
 * Deals with the feeds that this instance's settings lack. During a rolling upgrade, other instances may have them. So a
 * failing one is only marked, and each instance clears the marks of its own feeds. A mark that stays hides the feed.
 */
@Singleton
class RemovedFeeds {

    private static final Duration FORGET_AFTER = Duration.ofDays(1);

    private final Set<String> configured;
    private final FeedIndex index;
    private final Clock clock;

    @Inject
    RemovedFeeds(FeedSettings settings, FeedIndex index, Clock clock) {
        this(settings.sources().keySet(), index, clock);
    }

    RemovedFeeds(Set<String> configured, FeedIndex index, Clock clock) {
        this.configured = configured;
        this.index = index;
        this.clock = clock;
    }

    @Scheduled(every = "10s", concurrentExecution = SKIP)
    Uni<Void> review() {
        return BackgroundJob.run(
                "Looking for removed feeds",
                () -> index.withUnknown().chain(feeds -> Each.run(feeds, 4, this::review)));
    }

    private Uni<Void> review(FeedIndex.Listed feed) {
        FeedState state = feed.state();
        boolean marked = feed.unknownSince() != null;
        if (configured.contains(state.name())) {
            return marked
                    ? index.setUnknownSince(state.name(), null)
                    : Uni.createFrom().voidItem();
        }
        Instant dayAgo = clock.instant().minus(FORGET_AFTER);
        boolean idle = state.lastPoll().isBefore(dayAgo);
        if (idle && index.isUnknownToAll(feed)) {
            return index.forget(state.name());
        }
        return !marked && (idle || state.lastError() != null)
                ? index.setUnknownSince(state.name(), clock.instant())
                : Uni.createFrom().voidItem();
    }
}
