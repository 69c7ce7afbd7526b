package dev.tipoff.store.limits;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.core.flow.Coalescer;
import dev.tipoff.core.flow.Pause;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import io.smallrye.mutiny.Uni;
import java.time.Clock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * A rate that all processes of an install share. One row holds the first moment that nobody has reserved. A process
 * moves it on by as many sends as it has waiting, a tenth of a second's worth at most, and spaces them over that time.
 * So no process waits long behind another, and time that nobody uses is not saved up for a burst.
 */
public final class SharedRate {

    private static final long NOT_SET = 0;

    private final Cassandra cassandra;
    private final Clock clock;
    private final String name;
    private final long gapMicros;
    private final Coalescer<String, Long> reservations;
    private volatile long lastSeen = NOT_SET;
    private volatile long lastOwn = NOT_SET;

    public SharedRate(Cassandra cassandra, Clock clock, String name, double perSecond) {
        this.cassandra = cassandra;
        this.clock = clock;
        this.name = name;
        this.gapMicros = (long) Math.ceil(1e6 / perSecond);
        this.reservations = new Coalescer<>(
                1,
                (int) Math.ceil(perSecond / 10),
                any -> "",
                batch -> until(lastOwn).chain(() -> RetryPolicy.STANDARD.with(() -> reserve(batch.size()))));
    }

    /** Completes when one send may begin. */
    public Uni<Void> turn() {
        return reservations.ask(name).chain(this::until);
    }

    private Uni<List<Long>> reserve(int sends) {
        long expected = lastSeen;
        long now = nowMicros();
        long start = Math.max(now, expected);
        long end = start + sends * gapMicros;
        // The row expires once it is in the past, so a clock that is set back does not find it far in the future.
        int ttl = Math.toIntExact(TimeUnit.MICROSECONDS.toSeconds(end - now) + 2);
        Call call = expected == NOT_SET
                ? Call.of("send-rate.reserve-first", ttl, end, name)
                : Call.of("send-rate.reserve", ttl, end, name, expected);
        return cassandra.run(call).chain(result -> {
            if (!result.wasApplied()) {
                Row row = requireNonNull(result.one());
                lastSeen = row.getColumnDefinitions().contains("next_free") ? row.getLong("next_free") : NOT_SET;
                return reserve(sends);
            }
            lastSeen = end;
            lastOwn = end - gapMicros;
            return Uni.createFrom()
                    .item(IntStream.range(0, sends)
                            .mapToObj(send -> start + send * gapMicros)
                            .toList());
        });
    }

    private Uni<Void> until(long micros) {
        return Pause.of(Duration.of(micros - nowMicros(), ChronoUnit.MICROS));
    }

    private long nowMicros() {
        return TimeUnit.MILLISECONDS.toMicros(clock.millis());
    }
}
