package dev.tipoff.messaging.backlog;

import dev.tipoff.core.check.OperationalCheck;
import dev.tipoff.messaging.state.SweepLog;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Without sweeps no digest is sent, and nothing else shows that until a window is overdue. */
@Singleton
public class SweepCheck implements OperationalCheck {

    private final SweepLog sweeps;

    SweepCheck(SweepLog sweeps) {
        this.sweeps = sweeps;
    }

    @Override
    public String name() {
        return "sweep";
    }

    @Override
    public Uni<List<String>> problems() {
        return sweeps.overdueSince()
                .map(overdue -> overdue.stream()
                        .map(since -> "No sweep has finished since " + since.truncatedTo(ChronoUnit.SECONDS)
                                + ", so no digest is sent. Start `window-runner schedule` or the sweep's CronJob, or look at"
                                + " its log.")
                        .toList());
    }
}
