package dev.tipoff.runner.drain;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StallWatchTest {

    private static final Duration MINUTE = Duration.ofMinutes(1);

    @Test
    void aServerThatKeepsFailingStallsADrainAfterItsPatience() {
        assertThat(stallsAt(MINUTE, second -> false, second -> second % 5 == 0)).isEqualTo(65);
    }

    @Test
    void eachMoveGivesTheWholePatienceAgain() {
        assertThat(stallsAt(MINUTE, second -> second % 50 == 0 && second <= 200, second -> true))
                .isEqualTo(260);
    }

    @Test
    void aLargeDigestMayTakeAnHour() {
        assertThat(stallsAt(MINUTE, second -> second == 10, second -> false)).isEqualTo(3610);
    }

    @Test
    void aShortOutageDoesNotEndTheWorkOnALargeDigest() {
        assertThat(stallsAt(MINUTE, second -> false, second -> second > 100 && second < 150))
                .isEqualTo(3600);
    }

    @Test
    void aPatienceOfMoreThanAnHourHolds() {
        assertThat(stallsAt(Duration.ofHours(2), second -> false, second -> false))
                .isEqualTo(7200);
    }

    /** The second of the stall, for a drain that moves and fails in these seconds. */
    private static int stallsAt(Duration patience, IntPredicate moves, IntPredicate fails) {
        AtomicLong moved = new AtomicLong();
        AtomicLong failed = new AtomicLong(7);
        StallWatch watch = new StallWatch(patience, moved::get, failed::get);
        return IntStream.rangeClosed(1, 10_000)
                .filter(second -> {
                    moved.addAndGet(moves.test(second) ? 1 : 0);
                    failed.addAndGet(fails.test(second) ? 1 : 0);
                    return watch.hasStalled(Duration.ofSeconds(second));
                })
                .findFirst()
                .orElseThrow();
    }
}
