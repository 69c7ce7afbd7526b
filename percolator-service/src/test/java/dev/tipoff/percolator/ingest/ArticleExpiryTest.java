package dev.tipoff.percolator.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.article.NewsItem;
import dev.tipoff.core.article.NewsRecordId;
import dev.tipoff.core.flow.Each;
import dev.tipoff.messaging.backlog.WindowTopics;
import dev.tipoff.percolator.PercolatorSettings;
import dev.tipoff.percolator.ingest.VersionDecision.Outcome;
import dev.tipoff.search.analysis.Analysis;
import dev.tipoff.search.articles.ArticleDocument;
import dev.tipoff.search.articles.ArticleFinder;
import dev.tipoff.search.articles.ArticleIndex;
import dev.tipoff.search.articles.ArticleTexts;
import dev.tipoff.search.articles.ArticleUpkeep;
import dev.tipoff.search.articles.Recheck;
import dev.tipoff.search.articles.StoredArticle;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.lists.ListIndex;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.quarkus.runtime.configuration.DurationConverter;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Articles are taken in under a clock that stands in the past, and then expired under today's. */
@QuarkusTest
class ArticleExpiryTest {

    private static final Map<String, String> NINETY_DAYS = Map.of("tipoff.articles.retention", "90d");

    @Inject
    ArticleIndex index;

    @Inject
    ArticleUpkeep upkeep;

    @Inject
    RetractionPublisher retractions;

    @Inject
    WindowTopics windows;

    @Inject
    ArticleJson json;

    @Inject
    Elasticsearch cluster;

    @Inject
    Indices indices;

    @Inject
    Analysis analysis;

    @Inject
    Clock clock;

    private final MeterRegistry metrics = new SimpleMeterRegistry();

    @Test
    void anExpiredArticleLosesItsTextAndAlertsNobodyHoweverItComesAgain() {
        String article = "'id':'old','title':'Walrus','body':'A tusk.','url':'https://example.org/old'";
        NewsRecordId first = stamp(100);
        assertThat(take(100, article, first).outcome()).isEqualTo(Outcome.NEW);

        expire(Map.of(), 1);
        assertThat(stored("old").title()).as("without a retention").isEqualTo("Walrus");
        expire(NINETY_DAYS, 1);

        assertThat(List.of(
                        take(0, article, first),
                        take(0, article, stamp(0)),
                        take(0, article + ",'updatedDate':'2999-01-01','summary':'New'", stamp(0))))
                .containsOnly(VersionDecision.ignore(Outcome.EXPIRED));
        assertThat(done(cluster.get(indices.articles(), List.of(ArticleDocument.key("old")), "*"))
                        .toString())
                .contains("expiredAt")
                .doesNotContain("Walrus", "tusk", "example.org");
        assertThat(done(new ArticleFinder(cluster, indices, index).find("https://example.org/old"))
                        .articles())
                .map(StoredArticle::id)
                .containsExactly("old");
        assertThatThrownBy(() -> done(new Recheck(
                                new ArticleTexts(cluster, indices, analysis), analysis, new ListIndex(cluster, indices))
                        .of("old", List.of())))
                .as("a match that is replayed this late")
                .hasMessageContaining("has expired");
    }

    @Test
    void aRetractionHoldsWhetherItCameBeforeTheExpiryOrAfter() {
        take(100, "'id':'before','title':'Wrong'", stamp(100));
        take(99, "'id':'before','retracted':true", stamp(99));
        take(100, "'id':'after','title':'Wrong'", stamp(100));
        expire(NINETY_DAYS, 1);
        take(1, "'id':'after','retracted':true", stamp(1));

        for (String id : List.of("before", "after")) {
            assertThat(take(0, "'id':'" + id + "','title':'Wrong'", stamp(0)).alerting())
                    .isNull();
            assertThat(stored(id).state().retracted()).isTrue();
            assertThat(stored(id).title()).isNull();
        }
    }

    @Test
    void theRetentionRunsFromTheLastEditThatAlerted() {
        take(91, "'id':'edited','title':'One'", stamp(91));
        take(89, "'id':'edited','title':'Two'", stamp(90));
        take(91, "'id':'silent','title':'One','silent':true", stamp(91));
        take(89, "'id':'young','title':'One'", stamp(89));

        expire(NINETY_DAYS, 1);

        assertThat(List.of("edited", "silent", "young"))
                .filteredOn(id -> stored(id).expiredAt() != null)
                .containsExactly("silent");
    }

    @Test
    void stepsAreBoundedAndInstancesThatTakeThemAtOnceExpireEachArticleOnce() {
        ArticleIndexer past = indexer(200);
        NewsRecordId stamp = stamp(200);
        done(Each.run(
                IntStream.range(0, 1100).boxed().toList(),
                64,
                i -> past.take(read("'id':'many-" + i + "','title':'One'"), stamp)
                        .replaceWithVoid()));
        Map<String, String> longer = Map.of("tipoff.articles.retention", "150d");

        expire(longer, 1);
        assertThat(metrics.counter("tipoff.articles.expired").count()).isEqualTo(1000);
        expire(longer, 3);
        assertThat(metrics.counter("tipoff.articles.expired").count()).isEqualTo(1100);
    }

    private void expire(Map<String, String> settings, int instances) {
        done(index.refresh());
        done(Each.run(
                IntStream.range(0, instances).boxed().toList(),
                instances,
                i -> new ArticleJobs(upkeep, windows, settings(settings), metrics, clock).expire()));
    }

    private VersionDecision take(int daysAgo, String fields, NewsRecordId stamp) {
        return done(indexer(daysAgo).take(read(fields), stamp));
    }

    private ArticleIndexer indexer(int daysAgo) {
        return new ArticleIndexer(index, retractions, settings(Map.of()), Clock.fixed(ago(daysAgo), ZoneOffset.UTC));
    }

    private NewsItem read(String fields) {
        return json.read(("{" + fields + "}").replace('\'', '"').getBytes(UTF_8));
    }

    private StoredArticle stored(String id) {
        return done(index.find(id)).orElseThrow().value();
    }

    private NewsRecordId stamp(int daysAgo) {
        return new NewsRecordId(ago(daysAgo), 0, 0);
    }

    private Instant ago(int days) {
        return clock.instant().minus(Duration.ofDays(days));
    }

    private static PercolatorSettings settings(Map<String, String> values) {
        return new SmallRyeConfigBuilder()
                .withMapping(PercolatorSettings.class)
                .withConverter(Duration.class, 100, new DurationConverter())
                .withSources(new PropertiesConfigSource(values, "test", 500))
                .build()
                .getConfigMapping(PercolatorSettings.class);
    }

    private static <T> T done(Uni<T> work) {
        return work.await().atMost(Duration.ofMinutes(2));
    }
}
