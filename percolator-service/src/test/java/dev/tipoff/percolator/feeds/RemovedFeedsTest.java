package dev.tipoff.percolator.feeds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tipoff.core.net.FeedUrl;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.search.feeds.FeedDefinition;
import dev.tipoff.search.feeds.FeedDefinitions;
import dev.tipoff.search.feeds.FeedIndex;
import dev.tipoff.search.feeds.FeedSnapshot;
import dev.tipoff.search.feeds.FeedState;
import io.quarkus.scheduler.Scheduler;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The test plays the instances itself, so the program's own job is paused. */
@QuarkusTest
class RemovedFeedsTest {

    @Inject
    FeedIndex index;

    @Inject
    FeedDefinitions definitions;

    @Inject
    Clock clock;

    @Inject
    Scheduler scheduler;

    @BeforeEach
    void pauseJobs() {
        scheduler.pause();
    }

    @AfterEach
    void resumeJobs() {
        scheduler.resume();
    }

    @Test
    void aFailingFeedIsHiddenWithinAMinuteOnceNoInstanceHasItAndKeepsItsMemoryForADay() {
        FeedSnapshot memory = new FeedSnapshot("url", "settings", "etag", null, List.of());
        failing("removed", Duration.ofMinutes(5), memory);
        failing("newer", Duration.ofDays(3), memory);
        failing("long-gone", Duration.ofDays(3), memory);
        await().until(() -> done(index.all()).size() == 3);
        RemovedFeeds aMinuteAgo = instance(Map.of(), Clock.offset(clock, Duration.ofMinutes(-1)));
        RemovedFeeds newerInstance =
                instance(Map.of("newer", PollingRulesTest.source("https://example.org/a", false)), clock);
        RemovedFeeds olderInstance = instance(Map.of(), clock);

        done(aMinuteAgo.review().chain(newerInstance::review).chain(olderInstance::review));

        assertThat(done(index.all())).extracting(FeedState::name).containsExactly("newer");
        assertThat(done(index.find("removed")).orElseThrow().value().memory()).isEqualTo(memory);
        assertThat(done(index.find("newer")).orElseThrow().value().memory()).isEqualTo(memory);
        assertThat(done(index.find("long-gone"))).isEmpty();
    }

    @Test
    void theStateOfAFeedOfTheApiIsShownWhileItIsSavedAndForgottenADayAfterItsLastPoll() {
        FeedDefinition feed = new FeedDefinition(
                "saved", FeedUrl.typed("http://127.0.0.1/"), null, null, null, null, Publication.DEFAULT, false);
        FeedSource source = FeedSource.of(feed, Duration.ofDays(7));
        Instant polled = clock.instant().minus(Duration.ofDays(3));
        FeedState state = new FeedState("saved", "", source.polledAs(), polled, null, "429", polled, 1, 2);
        Clock aMinuteAgo = Clock.offset(clock, Duration.ofMinutes(-1));
        done(index.write(new FeedIndex.Entry(state, FeedSnapshot.NONE, null), null));
        done(definitions.save(List.of(new FeedDefinitions.Save(feed, null))));
        RemovedFeeds before = instance(Map.of("saved", source), aMinuteAgo);
        RemovedFeeds after = instance(Map.of(), aMinuteAgo);

        done(before.review().chain(before::review));
        assertThat(done(index.all())).contains(state);
        assertThat(done(definitions.areCurrent(List.of(feed)))).isTrue();

        done(definitions.find("saved").chain(found -> definitions.delete(found.orElseThrow())));
        assertThat(done(index.all())).doesNotContain(state);
        assertThat(done(definitions.areCurrent(List.of(feed)))).isFalse();

        done(after.review().chain(after::review));
        assertThat(done(index.find("saved"))).isEmpty();
    }

    private RemovedFeeds instance(Map<String, FeedSource> sources, Clock itsClock) {
        return new RemovedFeeds(() -> Uni.createFrom().item(sources), index, itsClock);
    }

    private void failing(String name, Duration lastPoll, FeedSnapshot memory) {
        FeedState state = new FeedState(
                name, "https://example.org", null, clock.instant().minus(lastPoll), null, "HTTP 503", null, 0, 0);
        assertThat(done(index.write(new FeedIndex.Entry(state, memory, null), null)))
                .isTrue();
    }

    private static <T> T done(Uni<T> work) {
        return work.await().atMost(Duration.ofMinutes(1));
    }
}
