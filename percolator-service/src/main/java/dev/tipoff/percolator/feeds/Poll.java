package dev.tipoff.percolator.feeds;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.feeds.Feed;
import dev.tipoff.feeds.FeedReader;
import dev.tipoff.feeds.FeedText;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.search.feeds.FeedIndex;
import dev.tipoff.search.feeds.FeedSnapshot;
import dev.tipoff.search.feeds.FeedState;
import dev.tipoff.text.OneLine;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import jakarta.inject.Singleton;
import java.util.List;
import org.jboss.logging.Logger;

/**
 * Fetches one feed and publishes what has changed. The feed's memory moves on only once Kafka has every article, so a
 * poll that is cut short is made again. The repeat is harmless, since the ids are the same.
 */
@Singleton
class Poll {

    private static final Logger LOG = Logger.getLogger(Poll.class);
    private static final int SENDS_AT_ONCE = 32;

    private final Fetcher fetcher;
    private final ArticleJson json;
    private final KafkaPublisher publisher;
    private final MeterRegistry metrics;

    /** A large feed is parsed for too long to do it on an event loop. One at a time bounds the memory. */
    private final WorkerExecutor parser;

    Poll(Fetcher fetcher, ArticleJson json, KafkaPublisher publisher, MeterRegistry metrics, Vertx vertx) {
        this.fetcher = fetcher;
        this.json = json;
        this.publisher = publisher;
        this.metrics = metrics;
        this.parser = vertx.createSharedWorkerExecutor("feed-parser", 1);
    }

    /** Gives the feed's next entry, which is unclaimed. A failure is recorded in it. */
    Uni<FeedIndex.Entry> run(FeedSource source, FeedIndex.Entry claimed) {
        FeedState before = claimed.state();
        FeedSnapshot memory = source.recall(claimed.memory());
        Timer.Sample began = Timer.start(metrics);
        return fetcher.fetch(source, memory)
                .chain(fetched -> fetched instanceof Fetched.Content content
                        ? read(source, before, memory, content).invoke(() -> count(source, "read"))
                        : Uni.createFrom()
                                .item(success(before, before.items(), before.skipped(), memory))
                                .invoke(() -> count(source, "unchanged")))
                .invoke(() -> {
                    if (before.lastError() != null) {
                        LOG.infof("The feed %s can be read again.", source.name());
                    }
                })
                .onFailure()
                .recoverWithItem(failure -> failed(source, claimed, failure))
                .invoke(() -> began.stop(metrics.timer("tipoff.feed.duration", "feed", source.name())));
    }

    private Uni<FeedIndex.Entry> read(
            FeedSource source, FeedState before, FeedSnapshot memory, Fetched.Content content) {
        boolean first = memory.equals(FeedSnapshot.NONE);
        return Uni.createFrom()
                .completionStage(() -> parser.executeBlocking(
                                () -> {
                                    Feed feed = new FeedReader(json, source.options())
                                            .read(FeedText.of(content.body().getBytes(), content.type()));
                                    return new Reading(
                                            FeedChanges.of(feed, memory.items(), first),
                                            feed.items().size(),
                                            feed.refused());
                                },
                                false)
                        .toCompletionStage())
                .call(reading ->
                        Each.run(reading.changes().articles(), SENDS_AT_ONCE, article -> publish(source, article)))
                .invoke(reading -> reportRefused(source, before, reading.refused()))
                .map(reading -> success(
                        before,
                        reading.items(),
                        reading.refused().size(),
                        new FeedSnapshot(
                                source.urlHash(),
                                source.settingsHash(),
                                content.etag(),
                                content.lastModified(),
                                reading.changes().items())));
    }

    private Uni<Void> publish(FeedSource source, Article article) {
        return publisher
                .promptly(publisher.publish(article.as(article.id(), article.silent(), source.publication())))
                .invoke(() -> countArticle(source, article.silent() ? "silent" : "published"))
                .onFailure(OverLimit.class)
                .recoverWithItem(tooLarge -> {
                    LOG.warnf("The feed %s: %s is skipped. %s", source.name(), article.id(), tooLarge.getMessage());
                    countArticle(source, "skipped");
                    return null;
                });
    }

    private void reportRefused(FeedSource source, FeedState before, List<Feed.Refused> refused) {
        refused.forEach(item -> countArticle(source, "skipped"));
        if (!refused.isEmpty() && refused.size() != before.skipped()) {
            LOG.warnf(
                    "The feed %s has items that are skipped: %d, such as at line %d. %s",
                    source.name(),
                    refused.size(),
                    refused.get(0).line(),
                    refused.get(0).cause());
        }
    }

    private static FeedIndex.Entry success(FeedState before, int items, int skipped, FeedSnapshot memory) {
        return new FeedIndex.Entry(
                new FeedState(
                        before.name(), before.origin(), before.lastPoll(), before.lastPoll(), null, items, skipped),
                memory,
                null);
    }

    private FeedIndex.Entry failed(FeedSource source, FeedIndex.Entry claimed, Throwable failure) {
        FeedState before = claimed.state();
        boolean ours = failure instanceof Error;
        String cause = OneLine.of(
                ours ? failure.toString() : requireNonNullElse(failure.getMessage(), failure.toString()), 400);
        if (!cause.equals(before.lastError())) {
            LOG.warnf(ours ? failure : null, "The feed %s at %s failed: %s", source.name(), source.origin(), cause);
        }
        count(source, "failed");
        return new FeedIndex.Entry(
                new FeedState(
                        before.name(),
                        before.origin(),
                        before.lastPoll(),
                        before.lastSuccess(),
                        cause,
                        before.items(),
                        before.skipped()),
                claimed.memory(),
                null);
    }

    private void count(FeedSource source, String outcome) {
        metrics.counter("tipoff.feed.polls", "feed", source.name(), "outcome", outcome)
                .increment();
    }

    private void countArticle(FeedSource source, String outcome) {
        metrics.counter("tipoff.feed.articles", "feed", source.name(), "outcome", outcome)
                .increment();
    }

    private record Reading(FeedChanges changes, int items, List<Feed.Refused> refused) {}
}
