package dev.tipoff.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.article.ArticleState;
import dev.tipoff.core.article.NewsRecordId;
import dev.tipoff.core.article.Retraction;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.install.InstallSettings;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.core.install.Resources;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.search.alerts.AlertGenerations;
import dev.tipoff.search.alerts.AlertIndex;
import dev.tipoff.search.alerts.AlertIndexWriter;
import dev.tipoff.search.alerts.AlertRebuild;
import dev.tipoff.search.alerts.RebuildStatus;
import dev.tipoff.search.alerts.Route;
import dev.tipoff.search.articles.ArticleDocument;
import dev.tipoff.search.articles.ArticleIndex;
import dev.tipoff.search.articles.ArticleSearch;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.search.articles.StoredArticle;
import dev.tipoff.search.client.Bulk;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.search.client.SearchSettings;
import dev.tipoff.search.client.Stored;
import dev.tipoff.search.percolate.IndexCheck;
import dev.tipoff.search.percolate.Percolator;
import dev.tipoff.search.percolate.Recheck;
import dev.tipoff.text.Snippet;
import io.quarkus.runtime.configuration.DurationConverter;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.mutiny.Uni;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequestInterceptor;
import org.awaitility.Awaitility;
import org.elasticsearch.client.RestClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the search module must do on any server. Each test has words of its own, since they share the indices. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SearchContract {

    private static final Instant NOW = Instant.parse("2026-01-05T09:00:00Z");
    private static final Percolator.Audience EVERYBODY = new Percolator.Audience(null, NOW, NOW);

    private final AtomicInteger ids = new AtomicInteger();
    private RestClient client;
    Elasticsearch cluster;
    Indices indices;
    /** The target of each request, with its query string. */
    final Queue<String> requests = new ConcurrentLinkedQueue<>();

    private final StoredAlerts stored = new StoredAlerts();
    private AlertIndex alerts;
    private AlertIndexWriter writer;
    private AlertGenerations generations;
    private ArticleIndex articles;
    private ArticleSearch search;
    private Percolator percolator;
    private Recheck recheck;

    abstract String server();

    @BeforeAll
    void installFromThreeProcessesAtOnce() {
        SmallRyeConfig settings = new SmallRyeConfigBuilder()
                .withMapping(SearchSettings.class)
                .withMapping(InstallSettings.class)
                .withConverter(Duration.class, 100, new DurationConverter())
                .withSources(new PropertiesConfigSource(
                        Map.of("tipoff.replication-factor", "1", "tipoff.elasticsearch.alert-shards", "2"),
                        "test",
                        500))
                .build();
        client = RestClient.builder(HttpHost.create(server()))
                .setHttpClientConfigCallback(
                        http -> http.addInterceptorLast((HttpRequestInterceptor) (request, context) ->
                                requests.add(request.getRequestLine().getUri())))
                .build();
        cluster = new Elasticsearch(client);
        indices = new Indices(
                cluster,
                new Prefix("t" + Long.toHexString(new Random().nextLong()) + "_"),
                settings.getConfigMapping(SearchSettings.class),
                settings.getConfigMapping(InstallSettings.class));
        alerts = new AlertIndex(cluster, indices);
        articles = new ArticleIndex(cluster, indices);
        search = new ArticleSearch(cluster, indices);
        percolator = new Percolator(cluster, indices);
        recheck = new Recheck(cluster, indices);
        writer = new AlertIndexWriter(cluster, indices);
        generations = new AlertGenerations(cluster, indices, settings.getConfigMapping(SearchSettings.class));
        await(Each.run(
                List.of(1, 2, 3),
                3,
                process -> RetryPolicy.STANDARD.with(() -> indices.install()
                        .chain(indices::createArticles)
                        .chain(indices::createFeeds)
                        .chain(this::buildIfMissing))));
        awaitAlertIndex();
    }

    @AfterAll
    void removeIndices() throws IOException {
        deleteAlertIndex();
        for (String alias : List.of(indices.articles(), indices.previews(), indices.feeds())) {
            await(cluster.call("DELETE", "/" + alias + "-v1"));
        }
        client.close();
    }

    /** The cases in the file are model-labelled. */
    Stream<JsonNode> cases() {
        return Resources.text(SearchContract.class, "/query-cases.jsonl")
                .lines()
                .map(JsonInput::parse)
                .filter(line -> line.has("article"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void everyWayOfMatchingAgreesWithTheQueryCases(JsonNode line) {
        ObjectNode article = ((ObjectNode) line.path("article")).put("id", "case-" + ids.incrementAndGet());
        assertMatches(
                line.path("query").asText(), read(article), line.path("matches").asBoolean());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "bank merger"~5     | merger a b c d bank             | true
            "bank merger"~5     | bank a b c d merger             | true
            "bank merger"~5     | bank a b c d e merger           | false
            "headline first"~100 | first words                    | false
            ZÜRI*               | Talks in Zurich                 | true
            compani*            | Two companies                   | true
            anti-infl*          | New anti-inflation steps        | true
            anti-infl*          | Anti war and inflation          | false
            title:head*         | nothing                         | true
            title:noth*         | nothing                         | false
            author:"a. reporter" | nothing                        | true
            author:reporter     | nothing                         | false
            tag:alps lang:EN    | nothing                         | true
            bank OF england     | The Bank of England             | true
            bank of england     | A bank in England               | false
            bank title:the      | The bank                        | false
            bank -(of england)  | A bank in England               | true
            of the              | The Bank of England             | true
            price-cut           | Three price-cuts came           | true
            москва              | Снег в городе Москва            | true
            (oil -palm) OR gas  | palm oil                        | false
            """)
    void everyWayOfMatchingAgreesAtTheEdges(String query, String body, boolean matches) {
        ObjectNode article = json("A headline", body)
                .put("authors", "A. Reporter")
                .put("tags", "Alps")
                .put("language", "en");
        assertMatches(query, read(article), matches);
    }

    @Test
    void aQueryAtTheLimitsMatches() {
        String words = IntStream.range(0, 500).mapToObj(i -> "w" + i).collect(Collectors.joining(" "));
        assertMatches(words, read(json("Many", words)), true);
        assertMatches(words.replace(" ", " OR "), read(json("One", "w499")), true);
    }

    @Test
    void twentyLevelsThatCannotBeFlattenedAreDecidedByTheInnermost() {
        String query = "kernel* of";
        for (int level = 20; level > 0; level--) {
            query = "shell the absent" + level + " OR -(" + query + ")";
        }

        assertMatches(query, read(json("Nut", "The shell of kernels.")), true);
        assertMatches(query, read(json("Husk", "The shell of nothing.")), false);
    }

    @Test
    void pagesPastTenThousandMatchesInTheOrderOfTheSubscribers() {
        List<Alert> crowd = IntStream.range(0, 10_001)
                .mapToObj(i -> alert("crowd", "reader-" + i / 2))
                .toList();
        assertThat(await(writer.update(stored.put(crowd), stored))).isEmpty();
        Article article = read(json("Crowd", ""));

        Percolator.Page first = await(percolator.match(article, EVERYBODY, null));
        Percolator.Page second = await(percolator.match(article, EVERYBODY, first.next()));

        List<Route> routes = Stream.concat(first.routes(), second.routes()).toList();
        assertThat(second.next()).isNull();
        assertThat(routes).hasSize(10_001).map(Route::subscriberId).isSorted();
        assertThat(routes.stream().map(Route::alertId).collect(Collectors.toSet()))
                .isEqualTo(crowd.stream().map(Alert::id).collect(Collectors.toSet()));
        crowd.forEach(stored::remove);
    }

    @Test
    void aSaturatedAlertIsSkippedForItsSpanAloneAndAnEditIsNeverOverwritten() {
        Stored<Alert> copy = save(alert("deluge", "s"));
        Article article = read(json("Deluge", ""));
        assertThat(await(alerts.saturate(copy, NOW, NOW.plusSeconds(60)))).isTrue();
        await(cluster.call("POST", "/" + indices.alerts() + "/_refresh"));

        assertThat(matched(article, EVERYBODY)).isEmpty();
        assertThat(matched(article, new Percolator.Audience(null, NOW, NOW.plusSeconds(60))))
                .hasSize(1);
        assertThat(matched(article, new Percolator.Audience(null, NOW.minusMillis(1), NOW)))
                .hasSize(1);
        assertThat(await(alerts.saturate(copy, NOW, NOW.plusSeconds(99)))).isFalse();

        Stored<Alert> beforeDelete = await(alerts.get(copy.value().id())).orElseThrow();
        await(writer.update(stored.remove(copy.value()), stored));
        assertThat(await(alerts.saturate(beforeDelete, NOW, NOW.plusSeconds(99))))
                .isFalse();
        assertThat(await(alerts.get(copy.value().id()))).isEmpty();
    }

    @Test
    void aWriterThatReadTheSourceEarlierDoesNotUndoALaterOne() {
        Alert first = save(alert("ebb", "s")).value();
        stored.put(List.of(first.withStatus(AlertStatus.PAUSED)));
        Alert last = first.withStatus(AlertStatus.UNSUBSCRIBED);
        stored.afterNextRead(() -> writer.update(stored.put(List.of(last)), stored));

        await(writer.update(List.of(first.id()), stored));

        assertThat(await(alerts.get(first.id())).orElseThrow().value()).isEqualTo(last);
    }

    @Test
    void aLostIndexFailsMatchingUntilItIsBuiltAgainAndOneBadAlertDoesNotStopThat() {
        Alert before = save(alert("phoenix", "s")).value();
        Alert meanwhile = alert("phoenix", "t");
        Alert unreadable = alert("(phoenix", "u");
        Article article = read(json("Phoenix", ""));
        deleteAlertIndex();

        assertThatThrownBy(() -> matched(article, EVERYBODY)).matches(Outage::isMissing);
        assertThat(await(writer.update(stored.put(List.of(meanwhile, unreadable)), stored)))
                .isEmpty();
        await(buildIfMissing());
        awaitAlertIndex();

        assertThat(matched(article, EVERYBODY)).containsExactly(before.id(), meanwhile.id());
        assertThat(await(alerts.unmatchable(5))).containsExactly(unreadable.id());
        await(writer.update(stored.remove(unreadable), stored));
        assertThat(await(alerts.unmatchable(5))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"write", "read_only", "read_only_allow_delete"})
    void aBlockedIndexIsAnOutageAndIsReported(String block) {
        String path = "/" + indices.articles() + "/_settings";
        IndexCheck check = new IndexCheck(cluster, indices);
        await(cluster.call("PUT", path, SearchJson.object().put("index.blocks." + block, true)));
        try {
            assertThatThrownBy(() -> index(json("Blocked", ""))).isInstanceOf(Outage.class);
            assertThat(await(check.problems()))
                    .singleElement()
                    .asString()
                    .contains("Articles cannot be stored", "blocked");
        } finally {
            await(cluster.call("PUT", path, SearchJson.object().putNull("index.blocks." + block)));
        }
        assertThat(await(check.problems())).isEmpty();
    }

    @Test
    void anIndexThatLacksAFieldIsAnOutageAndNotTheDocumentsFault() {
        Bulk.Write newer = new Bulk.Write("newer", null, SearchJson.object().put("addedLater", 1));

        assertThatThrownBy(() -> await(Bulk.write(cluster, indices.articles(), List.of(newer), false))
                        .get(0)
                        .orThrow())
                .isInstanceOf(Outage.class);
    }

    @Test
    void aClosedIndexIsAnOutageAndIsReported() {
        await(cluster.call("POST", "/" + indices.feeds() + "/_close"));
        try {
            assertThatThrownBy(() -> await(cluster.search(indices.feeds(), SearchJson.object())))
                    .isInstanceOf(Outage.class);
            assertThat(await(new IndexCheck(cluster, indices).problems()))
                    .singleElement()
                    .asString()
                    .contains("Feeds are not polled", "closed");
        } finally {
            await(cluster.call("POST", "/" + indices.feeds() + "/_open"));
        }
    }

    @Test
    void neitherAPausedAlertNorOneMadeAfterTheFirstReceiptMatches() {
        save(alert("lull", "s").withStatus(AlertStatus.PAUSED));
        Alert active = save(alert("lull", "s")).value();
        Article article = read(json("Lull", ""));

        assertThat(matched(article, new Percolator.Audience(active.createdAt(), NOW, NOW)))
                .containsExactly(active.id());
        assertThat(matched(article, new Percolator.Audience(active.createdAt().minusMillis(1), NOW, NOW)))
                .isEmpty();
    }

    @Test
    void bothHighlightersMarkWordsAndPhrasesInThePassageAroundTheMatch() {
        String filler = "Nothing of note happens in this sentence. ".repeat(30);
        Article article = index(json("Glaciers melt", filler + "The <i>glaciers</i> lost\nsea ice fast. " + filler));

        assertThat(excerpts("glacier \"sea ice\"", article)).allSatisfy(excerpt -> {
            assertThat(excerpt.snippet().text())
                    .contains("The <i>glaciers</i> lost sea ice fast.")
                    .hasSizeLessThan(300);
            assertThat(excerpt.snippet().spans())
                    .filteredOn(Snippet.Span::matched)
                    .map(Snippet.Span::text)
                    .containsExactly("glaciers", "sea", "ice");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"1000000", "no number"})
    void searchesThatShareARequestGetTheirOwnAnswersAndFailApart(String badSize) {
        Article article = index(json("Quince", "A quince."));
        List<Integer> sizes = IntStream.range(0, 40).mapToObj(n -> n % 2).toList();
        JsonNode query = SearchJson.ids(List.of(ArticleDocument.key(article.id())));

        List<String> answers = await(Each.map(
                sizes,
                sizes.size(),
                size -> cluster.searchAlong(
                                indices.articles(),
                                SearchJson.object("query", query).put("size", size == 0 ? badSize : "1"))
                        .map(answer -> answer.at("/hits/hits/0/_source/id").asText())
                        .onFailure(Elasticsearch.Rejected.class)
                        .recoverWithItem("refused")));

        assertThat(answers)
                .isEqualTo(sizes.stream()
                        .map(size -> size == 0 ? "refused" : article.id())
                        .toList());
    }

    @Test
    void aMatchInTheTitleAloneShowsTheOpening() {
        assertThat(excerpts("avalanche", index(json("Avalanche warning", "Stay off the slopes."))))
                .allSatisfy(excerpt -> assertThat(excerpt.snippet().text()).isEqualTo("Stay off the slopes."));
    }

    @Test
    void aRestrictedBodyIsMatchedAndNeverShown() {
        assertThat(excerpts(
                        "takeover",
                        index(json("Deal", "The takeover price is secret.")
                                .put("restricted", true)
                                .put("summary", "For subscribers."))))
                .allSatisfy(excerpt -> assertThat(excerpt.snippet().text()).isEqualTo("For subscribers."));
        assertThat(excerpts(
                        "buyout",
                        index(json("Deal", "The buyout price is secret.").put("restricted", true))))
                .allSatisfy(excerpt -> assertThat(excerpt.snippet().spans()).isEmpty());
    }

    @Test
    void anArticleOfTheLargestSizeWithoutSpacesGivesAShortSnippet() {
        assertThat(excerpts("津波", index(json("速報", "あ".repeat(80_000) + "津波" + "い".repeat(80_000)))))
                .allSatisfy(excerpt ->
                        assertThat(excerpt.snippet().text()).contains("津波").hasSizeLessThan(500));
    }

    @Test
    void aRetractedArticleKeepsItsStateAndLosesItsText() {
        Article article = index(json("Hoax", "").put("id", "https://example.org/" + "long/".repeat(200)));
        Stored<StoredArticle> before = await(articles.find(article.id())).orElseThrow();
        ArticleState retracted = new ArticleState(
                before.value().state().version(),
                NOW,
                "hash",
                true,
                false,
                before.value().state().firstReceipt(),
                null);

        assertThat(await(articles.write(Retraction.of(article.id()), retracted, null)))
                .isFalse();
        assertThat(await(articles.write(Retraction.of(article.id()), retracted, before.revision())))
                .isTrue();
        await(articles.refresh());

        assertThat(await(articles.find(article.id())).orElseThrow().value().state())
                .isEqualTo(retracted);
        assertThat(await(recheck.of(article.id(), List.of("any")))).isInstanceOf(Recheck.Retracted.class);
        assertThat(await(search.recent(alert("hoax", "s").parse().query(), 10, NOW))
                        .articles())
                .isEmpty();
    }

    @Test
    void countsRecentMatchesByTheDayOfPublication() {
        index(json("Eclipse", "").put("publishedDate", "2026-01-04T23:59:59Z"));
        index(json("Eclipse again", ""));
        index(json("Eclipse of old", "").put("publishedDate", "1987-01-01"));

        ArticleSearch.Recent recent =
                await(search.recent(alert("eclipse", "s").parse().query(), 2, NOW));

        assertThat(recent.articles()).map(Excerpt::title).containsExactly("Eclipse again", "Eclipse");
        assertThat(recent.perDay())
                .hasSize(30)
                .map(ArticleSearch.DayCount::count)
                .endsWith(0L, 1L, 1L);
    }

    private void assertMatches(String query, Article article, boolean expected) {
        Alert alert = save(alert(query, "s")).value();
        index(article);
        assertThat(await(percolator.matches(alert.parse().query(), article)))
                .as("preview")
                .isEqualTo(expected);
        assertThat(matched(article, EVERYBODY).contains(alert.id()))
                .as("percolation")
                .isEqualTo(expected);
        assertThat(rechecked(alert, article).isPresent())
                .as("check at delivery")
                .isEqualTo(expected);
        assertThat(await(search.among(alert.parse().query(), List.of(article.id()))))
                .as("digest")
                .hasSize(expected ? 1 : 0);
    }

    private List<Excerpt> excerpts(String query, Article article) {
        Alert alert = save(alert(query, "s")).value();
        return List.of(
                rechecked(alert, article).orElseThrow(),
                await(search.excerpts(alert.parse().query(), List.of(article.id())))
                        .get(0));
    }

    private Optional<Excerpt> rechecked(Alert alert, Article article) {
        return Optional.ofNullable(((Recheck.Published) await(recheck.of(article.id(), List.of(alert.id()))))
                .byAlert()
                .get(alert.id()));
    }

    private List<String> matched(Article article, Percolator.Audience audience) {
        return await(percolator.match(article, audience, null))
                .routes()
                .map(Route::alertId)
                .toList();
    }

    private Uni<Void> buildIfMissing() {
        return new AlertRebuild(cluster, generations, writer, Clock.systemUTC())
                .startIfMissing(stored, id -> Uni.createFrom().voidItem())
                .replaceWithVoid();
    }

    private void awaitAlertIndex() {
        Awaitility.await()
                .atMost(Duration.ofMinutes(2))
                .until(() -> await(generations.look()).status().state() == RebuildStatus.Phase.DONE);
    }

    private void deleteAlertIndex() {
        await(generations.remove(await(generations.look()).live().get(0)));
    }

    private Alert alert(String query, String subscriberId) {
        return new Alert(
                "alert-" + ids.incrementAndGet(),
                subscriberId,
                query,
                null,
                Schedule.immediate(),
                AlertStatus.ACTIVE,
                null,
                NOW.minusSeconds(1),
                null);
    }

    private Stored<Alert> save(Alert alert) {
        assertThat(await(writer.update(stored.put(List.of(alert)), stored))).isEmpty();
        return await(alerts.get(alert.id())).orElseThrow();
    }

    private ObjectNode json(String title, String body) {
        return SearchJson.object()
                .put("id", "article-" + ids.incrementAndGet())
                .put("title", title)
                .put("body", body);
    }

    private Article index(JsonNode json) {
        return index(read(json));
    }

    private Article index(Article article) {
        ArticleState.Receipt receipt = new ArticleState.Receipt(new NewsRecordId(NOW, 0, 0), NOW);
        assertThat(await(articles.write(
                        article,
                        new ArticleState(receipt.stamp(), null, "hash", false, false, receipt, receipt),
                        null)))
                .isTrue();
        await(articles.refresh());
        return article;
    }

    private static Article read(JsonNode json) {
        return (Article) new ArticleJson(ArticleJson.DEFAULT_MAX_BYTES).read(json);
    }

    static <T> T await(Uni<T> result) {
        return result.await().atMost(Duration.ofMinutes(2));
    }
}
