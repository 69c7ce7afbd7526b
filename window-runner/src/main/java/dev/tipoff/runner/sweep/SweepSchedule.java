package dev.tipoff.runner.sweep;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tipoff.core.flow.Outage;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Sweeps at each interval and whenever a drain has made room, in the process that runs {@code schedule}. */
@Singleton
class SweepSchedule {
    private static final Logger LOG = Logger.getLogger(SweepSchedule.class);

    /** Looked up late: a drain's process has this job too, and must not need what a sweep does. */
    private final Provider<Sweep> sweep;

    private final Provider<Drains> drains;
    private final SweepSettings settings;
    private final Clock clock;
    private volatile @Nullable Instant next;

    SweepSchedule(Provider<Sweep> sweep, Provider<Drains> drains, SweepSettings settings, Clock clock) {
        this.sweep = sweep;
        this.drains = drains;
        this.settings = settings;
        this.clock = clock;
    }

    void start() {
        // A wrong setting ends the command here, and not each sweep.
        sweep.get();
        LOG.infof("Sweeping every %d s.", settings.interval().toSeconds());
        next = Instant.MIN;
    }

    /** The scheduler goes by the system's clock, and windows end by the install's. So this looks every second. */
    @Scheduled(every = "1s", concurrentExecution = SKIP)
    void sweepIfDue() {
        Instant due = next;
        if (due == null || (!drains.get().hasMadeRoom() && clock.instant().isBefore(due))) {
            return;
        }
        next = nextSweep();
        try {
            sweep.get().run(false).describe(false).forEach(LOG::info);
        } catch (Outage outage) {
            LOG.warnf("%s. The next sweep tries again.", outage.getMessage());
        } catch (RuntimeException e) {
            LOG.error("The sweep failed. The next one tries again.", e);
        }
    }

    /** Windows end on full minutes, so sweeps fall just after the grace that follows each. */
    private Instant nextSweep() {
        long interval = settings.interval().toMillis();
        long grace = settings.grace().toMillis() + 50;
        return Instant.ofEpochMilli((Math.floorDiv(clock.millis() - grace, interval) + 1) * interval + grace);
    }
}
