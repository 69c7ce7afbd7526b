package dev.tipoff.percolator;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.article.NewsItem;
import dev.tipoff.core.article.Retraction;
import dev.tipoff.core.flow.KeyedQueue;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.flow.WeightedLimiter;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.messaging.consume.RecordConsumer;
import dev.tipoff.messaging.records.ReplayHeaders;
import dev.tipoff.percolator.ingest.ArticleIndexer;
import dev.tipoff.percolator.ingest.VersionDecision;
import dev.tipoff.percolator.ingest.VersionDecision.Alerting;
import dev.tipoff.percolator.route.RoutedArticles;
import dev.tipoff.percolator.route.Router;
import dev.tipoff.search.percolate.Percolator;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.jspecify.annotations.Nullable;

/**
 * The first half of an article's way, from {@code news} to a match. {@code DeliveryPipeline} is the second.
 *
 * <p>{@link RecordConsumer} acknowledges a record once its steps are done, and makes it a dead letter if one fails.
 */
@Singleton
class NewsPipeline {
    /** An article's terms take about forty times its size while it is handled, so only a few large ones are at once. */
    private static final int LARGE_BYTES = 32 * 1024;

    private static final int LARGE_BYTES_AT_ONCE = 1024 * 1024;

    private final Multi<Message<byte[]>> news;
    private final RecordConsumer consumer;
    private final ArticleJson json;
    private final ArticleIndexer indexer;
    private final Percolator percolator;
    private final Router router;
    private final PercolatorSettings settings;
    private final MeterRegistry metrics;
    private final Clock clock;
    private final RoutedArticles routed;
    private final KeyedQueue articles = new KeyedQueue();
    private final WeightedLimiter large = new WeightedLimiter(LARGE_BYTES_AT_ONCE);

    NewsPipeline(
            @Channel("news") Multi<Message<byte[]>> news,
            RecordConsumer consumer,
            ArticleJson json,
            ArticleIndexer indexer,
            Percolator percolator,
            Router router,
            PercolatorSettings settings,
            MeterRegistry metrics,
            Clock clock,
            RoutedArticles routed) {
        this.routed = routed;
        this.news = news;
        this.consumer = consumer;
        this.json = json;
        this.indexer = indexer;
        this.percolator = percolator;
        this.router = router;
        this.settings = settings;
        this.metrics = metrics;
        this.clock = clock;
    }

    void start() {
        consumer.start("news", news, settings.inFlight(), this::handle);
    }

    /** The versions of one article go one after another, and different articles side by side. */
    private Uni<Void> handle(ConsumerRecord<String, byte[]> record) {
        NewsItem item = parse(record);
        int bytes = record.value() == null ? 0 : record.value().length;
        Supplier<Uni<Void>> steps = () -> index(item, record)
                .call(decision -> percolateAndRoute(item, decision))
                .invoke(this::count)
                .replaceWithVoid();
        return articles.run(item.id(), () -> bytes < LARGE_BYTES ? steps.get() : large.run(bytes, steps));
    }

    private NewsItem parse(ConsumerRecord<String, byte[]> record) {
        if (record.value() != null) {
            return json.read(record.value());
        }
        if (record.key() == null) {
            throw new BadInput("A tombstone needs the article's id as its key.");
        }
        return Retraction.of(ArticleJson.id(record.key()));
    }

    /** Stores the article in Elasticsearch, and decides whether this version of it alerts anybody. */
    private Uni<VersionDecision> index(NewsItem item, ConsumerRecord<String, byte[]> record) {
        return indexer.take(item, ReplayHeaders.idOf(record));
    }

    private Uni<Void> percolateAndRoute(NewsItem item, VersionDecision decision) {
        Alerting alerting = decision.alerting();
        return item instanceof Article article && alerting != null
                ? routed.unlessRouted(article.id(), alerting, () -> fromPage(article, alerting, Router.Rest.ALL))
                : Uni.createFrom().voidItem();
    }

    /** One page of matching alerts is in memory at a time. It completes when Kafka has the matches of the last. */
    private Uni<Void> fromPage(Article article, Alerting alerting, Router.Rest before) {
        return percolate(article, alerting, before.after())
                .chain(page -> route(article, alerting, before, page))
                .chain(rest -> rest.after() == null ? Uni.createFrom().voidItem() : fromPage(article, alerting, rest));
    }

    /** Asks Elasticsearch which alerts the article matches. */
    private Uni<Percolator.Page> percolate(Article article, Alerting alerting, @Nullable String after) {
        return RetryPolicy.STANDARD.with(() -> percolator.match(
                article,
                new Percolator.Audience(alerting.createdBy(), alerting.at(), clock.instant(), alerting.fieldsBefore()),
                after));
    }

    /**
     * Writes the matches, in a record for each partition: to {@code immediate} or {@code webhooks}, which the notifiers
     * read, or to the topic of a digest's open window, which a drain reads once the window has ended.
     */
    private Uni<Router.Rest> route(Article article, Alerting alerting, Router.Rest before, Percolator.Page page) {
        return router.route(article, alerting, before, page);
    }

    private void count(VersionDecision decision) {
        metrics.counter("tipoff.articles", "outcome", decision.outcome().label())
                .increment();
    }
}
