package dev.tipoff.runner.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.runner.InProcessInstall;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.limits.SendLimits;
import dev.tipoff.store.limits.SendLimits.Limit;
import dev.tipoff.store.limits.SlidingRate;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each {@link SlidingRate} stands for one notifier. */
@QuarkusTest
class SlidingRateTest extends InProcessInstall {
    private static final SendLimits LIMITS =
            new SendLimits(List.of(new Limit(2, Duration.ofSeconds(10)), new Limit(5, Duration.ofMinutes(5))));

    @Inject
    Cassandra cassandra;

    private final String name = UUID.randomUUID().toString();

    @Test
    void processesThatRaceGetNoMorePlacesThanOneWould() {
        List<SlidingRate> asking = Stream.of(process(), process(), process())
                .flatMap(rate -> Collections.nCopies(4, rate).stream())
                .toList();

        assertThat(done(Each.map(asking, asking.size(), rate -> RetryPolicy.STANDARD.with(rate::reserve))))
                .filteredOn(Optional::isEmpty)
                .hasSize(2);
        assertThat(done(new SlidingRate(cassandra, clock, name + "other", LIMITS).reserve()))
                .isEmpty();
    }

    @Test
    void aCrowdIsToldTimesThatKeepToEveryLimitAndEachFindsRoomThen() {
        SlidingRate rate = process();
        Instant start = clock.instant();

        List<Instant> due = Stream.generate(() -> done(rate.reserve()))
                .limit(9)
                .flatMap(Optional::stream)
                .toList();

        assertThat(due)
                .map(at -> Duration.between(start, at).toSeconds())
                .containsExactly(10L, 10L, 20L, 300L, 300L, 310L, 310L);
        SlidingRate other = process();
        for (Instant at : due) {
            clock.advance(Duration.between(clock.instant(), at));
            assertThat(done(other.reserve())).as("at %s", at).isEmpty();
        }
    }

    @Test
    void aPauseHoldsForEveryProcess() {
        Instant end = clock.instant().plusSeconds(30);
        done(process().pauseUntil(end));

        assertThat(done(process().reserve())).contains(end);
        clock.advance(Duration.ofSeconds(30));
        assertThat(done(process().reserve())).isEmpty();
    }

    @Test
    void oneWhoMayNotComeBackPutsNobodyOff() {
        SlidingRate rate = process();
        Instant room = clock.instant().plusSeconds(10);

        assertThat(Stream.generate(() -> done(rate.reserveIfFree())).limit(8).flatMap(Optional::stream))
                .hasSize(6)
                .containsOnly(room);
        assertThat(done(rate.reserve())).contains(room);
    }

    private SlidingRate process() {
        return new SlidingRate(cassandra, clock, name, LIMITS);
    }
}
