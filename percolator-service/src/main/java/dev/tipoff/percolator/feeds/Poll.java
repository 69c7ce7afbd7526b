package dev.tipoff.percolator.feeds;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.feeds.Feed;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.search.feeds.FeedIndex;
import dev.tipoff.search.feeds.FeedSnapshot;
import dev.tipoff.search.feeds.FeedState;
import dev.tipoff.text.OneLine;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Fetches one feed and publishes what has changed. The feed's memory moves on only once Kafka has every article, so a
 * poll that is cut short is made again. The repeat is harmless, since the ids are the same.
 */
@Singleton
class Poll {

    /** However long a server asks for, since one wrong header must not end a feed. */
    private static final Duration LONGEST_WAIT = Duration.ofDays(1);

    private static final Logger LOG = Logger.getLogger(Poll.class);
    private static final int SENDS_AT_ONCE = 32;

    private final Fetcher fetcher;
    private final FeedReadings readings;
    private final KafkaPublisher publisher;
    private final Publications publications;
    private final FeedMetrics metrics;
    private final Clock clock;

    Poll(
            Fetcher fetcher,
            FeedReadings readings,
            KafkaPublisher publisher,
            Publications publications,
            FeedMetrics metrics,
            Clock clock) {
        this.fetcher = fetcher;
        this.readings = readings;
        this.publisher = publisher;
        this.publications = publications;
        this.metrics = metrics;
        this.clock = clock;
    }

    /** Gives the feed's next entry, which is unclaimed. A failure is recorded in it. */
    Uni<FeedIndex.Entry> run(FeedSource source, FeedIndex.Entry claimed) {
        FeedSnapshot memory = source.recall(claimed.memory());
        return Uni.createFrom()
                // The publication of a feed from the API may have been taken out of the settings since.
                .item(() -> publications.given(source.publication().name()))
                .chain(() -> fetcher.fetch(source, memory))
                .chain(fetched -> take(source, claimed, memory, fetched))
                .onFailure()
                .recoverWithItem(failure -> failed(source, claimed, failure))
                .invoke(metrics.timePoll(source));
    }

    private Uni<FeedIndex.Entry> take(
            FeedSource source, FeedIndex.Entry claimed, FeedSnapshot memory, Fetched fetched) {
        FeedState before = claimed.state();
        if (fetched instanceof Fetched.Content content) {
            return read(source, before, memory, content).invoke(() -> succeeded(source, before, "read"));
        }
        if (fetched instanceof Fetched.Refused refusal) {
            return Uni.createFrom().item(refused(source, claimed, refusal));
        }
        succeeded(source, before, "unchanged");
        return Uni.createFrom()
                .item(new FeedIndex.Entry(before.succeeded(before.items(), before.skipped()), memory, null));
    }

    private Uni<FeedIndex.Entry> read(
            FeedSource source, FeedState before, FeedSnapshot memory, Fetched.Content content) {
        return readings.read(source, memory, content)
                .call(reading ->
                        Each.run(reading.changes().articles(), SENDS_AT_ONCE, article -> publish(source, article)))
                .invoke(reading -> reportSkipped(source, before, reading.feed().refused()))
                .map(reading -> new FeedIndex.Entry(
                        before.succeeded(
                                reading.feed().items().size(),
                                reading.feed().refused().size()),
                        new FeedSnapshot(
                                source.urlHash(),
                                source.settingsHash(),
                                content.etag(),
                                content.lastModified(),
                                reading.changes().items()),
                        null));
    }

    private Uni<Void> publish(FeedSource source, Article article) {
        return publisher
                .promptly(publisher.publish(article.as(article.id(), article.silent(), source.publication())))
                .invoke(() -> metrics.countArticle(source, article.silent() ? "silent" : "published"))
                .onFailure(OverLimit.class)
                .recoverWithItem(tooLarge -> {
                    LOG.warnf("The feed %s: %s is skipped. %s", source.name(), article.id(), tooLarge.getMessage());
                    metrics.countArticle(source, "skipped");
                    return null;
                });
    }

    private void reportSkipped(FeedSource source, FeedState before, List<Feed.Refused> refused) {
        refused.forEach(item -> metrics.countArticle(source, "skipped"));
        if (!refused.isEmpty() && refused.size() != before.skipped()) {
            LOG.warnf(
                    "The feed %s has items that are skipped: %d, such as at line %d. %s",
                    source.name(),
                    refused.size(),
                    refused.get(0).line(),
                    refused.get(0).cause());
        }
    }

    private void succeeded(FeedSource source, FeedState before, String outcome) {
        metrics.countPoll(source, outcome);
        if (before.lastError() != null) {
            LOG.infof("The feed %s can be read again.", source.name());
        }
    }

    private FeedIndex.Entry refused(FeedSource source, FeedIndex.Entry claimed, Fetched.Refused refusal) {
        String cause = "The server answered with status " + refusal.status();
        Duration wait = Collections.min(List.of(refusal.retryAfter(), LONGEST_WAIT));
        return wait.isZero()
                ? failed(source, claimed, cause + ".", null, null)
                : failed(
                        source,
                        claimed,
                        cause + ", and asked us to wait.",
                        clock.instant().plus(wait),
                        null);
    }

    private FeedIndex.Entry failed(FeedSource source, FeedIndex.Entry claimed, Throwable failure) {
        boolean ours = failure instanceof Error;
        String cause = ours ? failure.toString() : requireNonNullElse(failure.getMessage(), failure.toString());
        return failed(source, claimed, OneLine.of(cause, 400), null, ours ? failure : null);
    }

    private FeedIndex.Entry failed(
            FeedSource source,
            FeedIndex.Entry claimed,
            String cause,
            @Nullable Instant retryAt,
            @Nullable Throwable trace) {
        if (!cause.equals(claimed.state().lastError())) {
            LOG.warnf(
                    trace,
                    "The feed %s at %s failed: %s",
                    source.name(),
                    source.url().origin(),
                    cause);
        }
        metrics.countPoll(source, "failed");
        return new FeedIndex.Entry(claimed.state().failed(cause, retryAt), claimed.memory(), null);
    }
}
