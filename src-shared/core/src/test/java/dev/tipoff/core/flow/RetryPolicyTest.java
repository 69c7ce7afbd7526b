package dev.tipoff.core.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.input.BadInput;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryPolicyTest {

    private static final Backoff BRIEF = new Backoff(Duration.ofMillis(1), Duration.ofMillis(1));

    private final RetryPolicy retries =
            new RetryPolicy(BRIEF, 3, RetryPolicy.STANDARD.retried(), RetryPolicy.STANDARD.waitedOut());
    private final AtomicInteger tries = new AtomicInteger();

    @Test
    void waitsOutAnOutageOfAnyLength() {
        assertThat(failing(300, Outage.of("Kafka", "away"))).isEqualTo("done");
    }

    @Test
    void triesAFaultAFewTimesAndThenPassesItOn() {
        assertThatThrownBy(() -> failing(100, new IllegalStateException("broken")))
                .hasMessage("broken");
        assertThat(tries).hasValue(4);
    }

    @Test
    void neverRepeatsBadInput() {
        assertThatThrownBy(() -> failing(100, new BadInput("no title"))).hasMessage("no title");
        assertThat(tries).hasValue(1);
    }

    @Test
    void passesOnAnOutageThatItDoesNotWaitOut() {
        RetryPolicy policy = RetryPolicy.times(0, BRIEF).waitingOut(outage -> !outage.isRefusedLogin());

        Uni<String> work = policy.with(() -> Uni.createFrom()
                .failure(
                        tries.incrementAndGet() < 5 ? Outage.of("Kafka", "away") : Outage.refusedLogin("Kafka", "no")));

        assertThatThrownBy(() -> work.await().atMost(Duration.ofSeconds(30))).hasMessageContaining("refused");
        assertThat(tries).hasValue(5);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "3, 3", "100, 4"})
    void repeatsUnfinishedWorkAndGivesItsLastResult(int triesNeeded, int lastResult) {
        Uni<Integer> work = retries.repeatWhile(
                count -> count < triesNeeded, () -> Uni.createFrom().item(tries.incrementAndGet()));

        assertThat(work.await().atMost(Duration.ofSeconds(30))).isEqualTo(lastResult);
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 1000", "2, 0, 2000", "3, 1, 3000", "7, 0, 60000", "5000, 0, 60000"})
    void delaysDoubleUpToTheLimitLessTheirJitter(int failures, double chance, long millis) {
        assertThat(new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(1)).after(failures, chance))
                .hasMillis(millis);
    }

    private String failing(int times, RuntimeException failure) {
        return retries.with(() -> tries.incrementAndGet() <= times
                        ? Uni.createFrom().<String>failure(failure)
                        : Uni.createFrom().item("done"))
                .await()
                .atMost(Duration.ofSeconds(30));
    }
}
