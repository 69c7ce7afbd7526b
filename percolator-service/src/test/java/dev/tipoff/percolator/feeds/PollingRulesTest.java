package dev.tipoff.percolator.feeds;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.net.FeedUrl;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.feeds.FeedOptions;
import dev.tipoff.search.feeds.FeedDefinition;
import dev.tipoff.search.feeds.FeedIndex;
import dev.tipoff.search.feeds.FeedSnapshot;
import dev.tipoff.search.feeds.FeedState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PollingRulesTest {

    private static final Instant NOW = Instant.parse("2026-01-05T09:00:00Z");
    private static final Duration INTERVAL = Duration.ofMinutes(5);
    private static final Duration LEASE = Duration.ofSeconds(90);
    private static final FeedSource DESK = source("https://example.org/a", false);

    @Test
    void anotherUrlStartsAfreshAndOtherSettingsHaveTheFeedReadAgain() {
        FeedSnapshot memory = memoryOf(new FeedSnapshot.Item("k", "i", "h", null, true));

        assertThat(DESK.recall(memory)).isEqualTo(memory);
        assertThat(source("https://example.org/b", false).recall(memory)).isEqualTo(FeedSnapshot.NONE);
        FeedSnapshot recalled = source("https://example.org/a", true).recall(memory);
        assertThat(recalled.etag()).isNull();
        assertThat(recalled.items()).isEqualTo(memory.items());
    }

    @Test
    void aFeedWhoseItemsHaveNoFingerprintsIsReadEvenIfItIsUnchanged() {
        FeedSnapshot memory = memoryOf(new FeedSnapshot.Item("k", "i", "h", null, false));

        assertThat(DESK.recall(memory).etag()).isNull();
        assertThat(DESK.recall(memory).items()).isEqualTo(memory.items());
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
    void aChangedFeedIsDueAtOnceUnlessItsServerHasAskedUsToWait() {
        FeedSource before = saved("desk", "https://example.org/a");
        FeedSource changed = saved("desk", "https://example.org/b");
        FeedState polled = state(before, NOW.minusSeconds(1));
        FeedState refused = polled.failed("429", NOW.plusSeconds(900));

        assertThat(notBefore(polled, before, null)).contains(NOW.plusSeconds(299));
        assertThat(notBefore(polled, changed, null)).isEmpty();
        assertThat(notBefore(refused, before, null)).contains(NOW.plusSeconds(900));
        assertThat(notBefore(refused, changed, null)).contains(NOW.plusSeconds(900));
        assertThat(notBefore(refused, saved("desk", "https://example.com/a"), null))
                .isEmpty();
    }

    @Test
    void aRedirectStaysOnTheWebAndOnHttps() {
        FeedUrl from = FeedUrl.typed("https://example.org/news/feed?page=1");

        assertThat(Fetcher.target(from, "../atom").value()).isEqualTo("https://example.org/atom");
        assertThat(Fetcher.target(from, "?page=2").value()).isEqualTo("https://example.org/news/feed?page=2");
        assertThatThrownBy(() -> Fetcher.target(from, "http://example.org/")).hasMessageContaining("https to http");
        assertThatThrownBy(() -> Fetcher.target(from, "file:feed.xml")).hasMessageContaining("no http or https");
    }

    @Test
    void thousandsOfFeedsThatHangLeaveSlotsForTheOthers() {
        PollQueue queue = new PollQueue(16);
        FeedSource healthy = saved("healthy", "https://example.com/");
        queue.replace(byName(Stream.of(healthy)), NOW);
        queue.end(queue.beginDue(NOW).get(0), NOW.plus(INTERVAL), true, NOW);
        Stream<FeedSource> hanging =
                IntStream.range(0, 3000).mapToObj(i -> saved("f" + i, "https://h" + i + ".example.org/"));
        queue.replace(byName(Stream.concat(hanging, Stream.of(healthy, DESK))), NOW);

        assertThat(queue.beginDue(NOW)).hasSize(9).contains(DESK);
        assertThat(queue.beginDue(NOW.plus(INTERVAL))).containsExactly(healthy);
    }

    @Test
    void oneHostGetsAQuarterOfTheSlotsAndEachOfItsFeedsATurnBeforeAnyHasASecond() {
        PollQueue queue = new PollQueue(16);
        Map<String, FeedSource> all =
                byName(IntStream.range(0, 40).mapToObj(i -> saved("f" + i, "https://example.org/" + i)));
        queue.replace(all, NOW);
        Instant later = NOW.plusSeconds(1);

        List<FeedSource> polled = IntStream.range(0, 10)
                .mapToObj(round -> queue.beginDue(later))
                .flatMap(begun -> {
                    assertThat(begun).hasSize(4);
                    begun.forEach(source -> queue.end(source, later, true, later));
                    return begun.stream();
                })
                .toList();

        assertThat(polled).containsExactlyInAnyOrderElementsOf(all.values());
    }

    @Test
    void aFeedThatIsChangedDuringItsTurnIsDueAfterItAndARemovedOneNever() {
        PollQueue queue = new PollQueue(16);
        FeedSource changed = saved("a", "https://example.org/new");
        queue.replace(byName(Stream.of(saved("a", "https://example.org/a"), saved("b", "https://example.org/b"))), NOW);
        List<FeedSource> running = queue.beginDue(NOW);
        queue.replace(byName(Stream.of(changed)), NOW);

        assertThat(queue.beginDue(NOW)).isEmpty();
        running.forEach(source -> queue.end(source, NOW.plus(INTERVAL), true, NOW));
        assertThat(queue.beginDue(NOW)).containsExactly(changed);
        assertThat(queue.beginDue(NOW.plus(INTERVAL))).isEmpty();
    }

    private static Map<String, FeedSource> byName(Stream<FeedSource> sources) {
        return sources.collect(toMap(FeedSource::name, source -> source));
    }

    private static FeedSnapshot memoryOf(FeedSnapshot.Item item) {
        return new FeedSnapshot(DESK.urlHash(), DESK.settingsHash(), "v1", null, List.of(item));
    }

    private static Optional<Instant> notBefore(Instant lastPoll, Instant claimedUntil) {
        return notBefore(state(DESK, lastPoll), DESK, claimedUntil);
    }

    private static Optional<Instant> notBefore(FeedState state, FeedSource source, Instant claimedUntil) {
        return PollClaims.notBefore(new FeedIndex.Entry(state, FeedSnapshot.NONE, claimedUntil), source, LEASE, NOW);
    }

    private static FeedState state(FeedSource source, Instant lastPoll) {
        return new FeedState("desk", source.url().origin(), source.polledAs(), lastPoll, null, null, null, 0, 0);
    }

    static FeedSource saved(String name, String url) {
        return FeedSource.of(
                new FeedDefinition(name, FeedUrl.typed(url), null, null, null, null, Publication.DEFAULT, false),
                INTERVAL);
    }

    static FeedSource source(String url, boolean restricted) {
        return new FeedSource(
                "desk",
                FeedUrl.typed(url),
                INTERVAL,
                new FeedOptions("desk", null, restricted, null),
                Publication.DEFAULT,
                null);
    }
}
