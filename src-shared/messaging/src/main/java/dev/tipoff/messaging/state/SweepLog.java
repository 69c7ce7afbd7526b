package dev.tipoff.messaging.state;

import dev.tipoff.core.install.InstallSettings;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** When a sweep last ran. A sweep cannot see its CronJob's schedule, so the time between the last two counts as well. */
@Singleton
public class SweepLog {

    /** @param at on the system's clock, since programs may differ in {@code tipoff.clock.offset} */
    @RegisterForReflection
    record Heartbeat(Instant at, long intervalSeconds) {}

    private static final StateKeys<Heartbeat> HEARTBEATS = new StateKeys<>("sweep.", Heartbeat.class);
    private static final String LAST = "last";
    private static final String FIRST_MISSED = "awaited";

    /** A longer gap was an outage and no schedule, since windows end every hour. */
    private static final Duration LONGEST_SCHEDULE = Duration.ofHours(1);

    private static final Duration MARGIN = Duration.ofMinutes(3);
    private static final Duration BEFORE_FIRST_SWEEP = Duration.ofMinutes(15);

    private final InstallState state;
    private final Clock systemClock;

    SweepLog(InstallState state, Clock clock, InstallSettings install) {
        this.state = state;
        this.systemClock = Clock.offset(clock, install.clockOffset().negated());
    }

    public Uni<Void> record(Duration interval) {
        return state.all().chain(all -> {
            long gap = HEARTBEATS
                    .find(all, LAST)
                    .map(last -> Math.min(age(last).toSeconds(), LONGEST_SCHEDULE.toSeconds()))
                    .orElse(0L);
            return HEARTBEATS.put(
                    state, LAST, new Heartbeat(systemClock.instant(), Math.max(interval.toSeconds(), gap)));
        });
    }

    /** Since when there has been no sweep, if that is too long. The first call on a new install starts the wait. */
    public Uni<Optional<Instant>> overdueSince() {
        return state.all().chain(all -> {
            Optional<Heartbeat> last = HEARTBEATS.find(all, LAST);
            Optional<Heartbeat> since = last.or(() -> HEARTBEATS.find(all, FIRST_MISSED));
            Duration allowed = last.map(sweep ->
                            Duration.ofSeconds(2 * sweep.intervalSeconds()).plus(MARGIN))
                    .orElse(BEFORE_FIRST_SWEEP);
            return since.isEmpty()
                    ? HEARTBEATS
                            .put(state, FIRST_MISSED, new Heartbeat(systemClock.instant(), 0))
                            .replaceWith(Optional.<Instant>empty())
                    : Uni.createFrom()
                            .item(since.filter(each -> age(each).compareTo(allowed) > 0)
                                    .map(Heartbeat::at));
        });
    }

    /** One that lies ahead, after the clock was set back, says as little about the present as an old one. */
    private Duration age(Heartbeat heartbeat) {
        return Duration.between(heartbeat.at(), systemClock.instant()).abs();
    }
}
