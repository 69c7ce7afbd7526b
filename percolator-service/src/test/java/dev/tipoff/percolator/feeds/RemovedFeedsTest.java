package dev.tipoff.percolator.feeds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.search.feeds.FeedIndex;
import dev.tipoff.search.feeds.FeedSnapshot;
import dev.tipoff.search.feeds.FeedState;
import io.quarkus.scheduler.Scheduler;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The test plays the instances itself, so the program's own job is paused. */
@QuarkusTest
class RemovedFeedsTest {

    @Inject
    FeedIndex index;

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
        RemovedFeeds aMinuteAgo = new RemovedFeeds(Set.of(), index, Clock.offset(clock, Duration.ofMinutes(-1)));
        RemovedFeeds newerInstance = new RemovedFeeds(Set.of("newer"), index, clock);
        RemovedFeeds olderInstance = new RemovedFeeds(Set.of(), index, clock);

        done(aMinuteAgo.review().chain(newerInstance::review).chain(olderInstance::review));

        assertThat(done(index.all())).extracting(FeedState::name).containsExactly("newer");
        assertThat(done(index.find("removed")).orElseThrow().value().memory()).isEqualTo(memory);
        assertThat(done(index.find("newer")).orElseThrow().value().memory()).isEqualTo(memory);
        assertThat(done(index.find("long-gone"))).isEmpty();
    }

    private void failing(String name, Duration lastPoll, FeedSnapshot memory) {
        FeedState state =
                new FeedState(name, "https://example.org", clock.instant().minus(lastPoll), null, "HTTP 503", 0, 0);
        assertThat(done(index.write(new FeedIndex.Entry(state, memory, null), null)))
                .isTrue();
    }

    private static <T> T done(Uni<T> work) {
        return work.await().atMost(Duration.ofMinutes(1));
    }
}
