package dev.tipoff.percolator.feeds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.feeds.FeedOptions;
import dev.tipoff.feeds.FeedReader;
import dev.tipoff.feeds.FeedText;
import dev.tipoff.search.feeds.FeedIndex;
import dev.tipoff.search.feeds.FeedSnapshot;
import dev.tipoff.search.feeds.FeedState;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PollingRulesTest {

    private static final Instant NOW = Instant.parse("2026-01-05T09:00:00Z");
    private static final Duration INTERVAL = Duration.ofMinutes(5);
    private static final Duration LEASE = Duration.ofSeconds(90);

    @Test
    void onlyWhatIsNewOrEditedIsPublished() {
        FeedChanges first = changes(List.of(), item("a", "A") + item("b", "B"));
        FeedChanges second = changes(first.items(), item("c", "C") + item("a", "A, mended"));
        FeedChanges third =
                changes(second.items(), item("b", "B") + item("c", "C").replace("2026-01-05", "2026-01-06"));

        assertThat(second.articles()).map(Article::title).containsExactly("C", "A, mended");
        assertThat(second.articles().get(1).id())
                .isEqualTo(first.articles().get(0).id());
        assertThat(third.articles()).isEmpty();
    }

    @Test
    void anItemKeepsItsIdWhileOthersWithItsLinkComeAndGo() {
        FeedChanges first = changes(List.of(), item("live", "A"));
        FeedChanges second = changes(first.items(), item("live", "B") + item("live", "A"));

        assertThat(second.articles()).map(Article::title).containsExactly("B");
        assertThat(second.articles().get(0).id())
                .isNotEqualTo(first.articles().get(0).id());
        assertThat(changes(second.items(), item("live", "B")).articles()).isEmpty();
    }

    @Test
    void anotherUrlStartsAfreshAndOtherSettingsHaveTheFeedReadAgain() {
        FeedSource source = source("https://example.org/a", false);
        FeedSnapshot memory = new FeedSnapshot(
                source.urlHash(), source.settingsHash(), "v1", null, List.of(new FeedSnapshot.Item("k", "i", "h")));

        assertThat(source.recall(memory)).isEqualTo(memory);
        assertThat(source("https://example.org/b", false).recall(memory)).isEqualTo(FeedSnapshot.NONE);
        FeedSnapshot recalled = source("https://example.org/a", true).recall(memory);
        assertThat(recalled.etag()).isNull();
        assertThat(recalled.items()).isEqualTo(memory.items());
    }

    @Test
    void aFeedIsDueAfterItsIntervalUnlessALiveClaimHoldsIt() {
        assertThat(notBefore(NOW.minusSeconds(60), null)).contains(NOW.plusSeconds(240));
        assertThat(notBefore(NOW.minus(INTERVAL), null)).isEmpty();
        assertThat(notBefore(NOW.minus(INTERVAL), NOW.plusSeconds(9))).contains(NOW.plusSeconds(9));
        assertThat(notBefore(NOW.minus(INTERVAL), NOW.minusSeconds(1))).isEmpty();
        assertThat(notBefore(NOW.plus(Duration.ofHours(2)), null)).isEmpty();
    }

    @Test
    void aRedirectStaysOnTheWebAndOnHttps() {
        URI from = URI.create("https://example.org/news/feed?page=1");

        assertThat(Fetcher.target(from, "../atom")).hasToString("https://example.org/atom");
        assertThat(Fetcher.target(from, "?page=2")).hasToString("https://example.org/news/feed?page=2");
        assertThatThrownBy(() -> Fetcher.target(from, "http://example.org/")).hasMessageContaining("https to http");
        assertThatThrownBy(() -> Fetcher.target(from, "file:feed.xml")).hasMessageContaining("no http or https");
    }

    private static Optional<Instant> notBefore(Instant lastPoll, Instant claimedUntil) {
        FeedState state = new FeedState("desk", "", lastPoll, null, null, 0, 0);
        return PollClaims.notBefore(new FeedIndex.Entry(state, FeedSnapshot.NONE, claimedUntil), INTERVAL, LEASE, NOW);
    }

    private static FeedSource source(String url, boolean restricted) {
        return new FeedSource(
                "desk",
                URI.create(url),
                INTERVAL,
                new FeedOptions("desk", null, restricted, null),
                Publication.DEFAULT);
    }

    private static String item(String path, String title) {
        return "<item><link>https://example.org/%s</link><title>%s</title><pubDate>2026-01-05</pubDate></item>"
                .formatted(path, title);
    }

    private static FeedChanges changes(List<FeedSnapshot.Item> before, String items) {
        FeedReader reader = new FeedReader(new ArticleJson(1000), new FeedOptions("desk", null, false, null));
        return FeedChanges.of(
                reader.read(new FeedText("<rss><channel>" + items + "</channel></rss>", UTF_8)), before, false);
    }
}
