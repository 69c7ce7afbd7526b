package dev.tipoff.percolator.feeds;

import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.flow.Each;
import dev.tipoff.feeds.Feed;
import dev.tipoff.feeds.FeedReader;
import dev.tipoff.feeds.FeedText;
import dev.tipoff.percolator.feeds.items.FeedChanges;
import dev.tipoff.search.feeds.FeedIndex;
import dev.tipoff.search.feeds.FeedSnapshot;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** Parses what was fetched, and compares it with what that feed had, and the feeds that share its id prefix. */
@Singleton
class FeedReadings {

    record Reading(Feed feed, FeedChanges changes) {}

    private static final int MOST_SHARING_FEEDS = 50;
    private static final int MEMORIES_AT_ONCE = 4;

    private final ArticleJson json;
    private final FeedSources sources;
    private final FeedIndex index;
    private final Duration maxAge;
    private final Clock clock;

    /** A large feed is parsed for too long to do it on an event loop. One at a time bounds the memory. */
    private final WorkerExecutor parser;

    FeedReadings(
            ArticleJson json, FeedSources sources, FeedIndex index, FeedSettings settings, Clock clock, Vertx vertx) {
        this.json = json;
        this.sources = sources;
        this.index = index;
        this.maxAge = settings.maxAge();
        this.clock = clock;
        this.parser = vertx.createSharedWorkerExecutor("feed-parser", 1);
    }

    Uni<Reading> read(FeedSource source, FeedSnapshot memory, Fetched.Content content) {
        return onWorker(() -> compare(
                        new FeedReader(json, source.options())
                                .read(FeedText.of(content.body().getBytes(), content.type())),
                        memory,
                        List.of()))
                .chain(alone -> sharedItems(source, alone.changes())
                        .chain(shared -> shared.isEmpty()
                                ? Uni.createFrom().item(alone)
                                : onWorker(() -> compare(alone.feed(), memory, shared))));
    }

    private Reading compare(Feed feed, FeedSnapshot memory, List<FeedSnapshot.Item> shared) {
        boolean first = memory.equals(FeedSnapshot.NONE);
        return new Reading(
                feed,
                FeedChanges.of(
                        feed, memory.items(), shared, first, clock.instant().minus(maxAge)));
    }

    private Uni<List<FeedSnapshot.Item>> sharedItems(FeedSource source, FeedChanges changes) {
        List<String> others = changes.newNames().isEmpty() ? List.of() : sources.sharingPrefixWith(source);
        return Each.slice(
                others.stream().limit(MOST_SHARING_FEEDS).toList(),
                MEMORIES_AT_ONCE,
                names -> index.find(names)
                        .map(entries -> entries.stream()
                                .flatMap(entry -> entry.value().memory().items().stream())
                                // A feed that has just been given this prefix still has the ids of its last one.
                                .filter(item -> item.articleId().startsWith(source.idPrefix() + ":"))
                                .filter(changes::couldShare)
                                .toList()));
    }

    private Uni<Reading> onWorker(Callable<Reading> work) {
        return Uni.createFrom()
                .completionStage(() -> parser.executeBlocking(work, false).toCompletionStage());
    }
}
