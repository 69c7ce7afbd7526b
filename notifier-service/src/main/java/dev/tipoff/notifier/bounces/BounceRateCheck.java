package dev.tipoff.notifier.bounces;

import dev.tipoff.core.check.OperationalCheck;
import dev.tipoff.store.history.OutcomeCounts;
import dev.tipoff.store.history.OutcomeCounts.Count;
import dev.tipoff.store.history.OutcomeCounts.Kind;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Fails while the last hour's bounces or complaints are at a rate at which providers review a sender. */
@Singleton
class BounceRateCheck implements OperationalCheck {
    private static final int FEWEST_BOUNCES = 10;
    private static final double BOUNCE_RATE = 0.05;
    private static final int FEWEST_COMPLAINTS = 3;
    private static final double COMPLAINT_RATE = 0.001;

    private final OutcomeCounts counts;
    private final Clock clock;

    BounceRateCheck(OutcomeCounts counts, Clock clock) {
        this.counts = counts;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "bounces";
    }

    @Override
    public Uni<List<String>> problems() {
        return counts.since(clock.instant().minus(Duration.ofHours(1))).map(BounceRateCheck::problemsIn);
    }

    static List<String> problemsIn(List<Count> hour) {
        long mails = sum(hour, Kind.IMMEDIATE_MAIL) + sum(hour, Kind.DIGEST_MAIL);
        long bounces = sum(hour, Kind.BOUNCE);
        long complaints = sum(hour, Kind.COMPLAINT);
        List<String> problems = new ArrayList<>();
        if (bounces >= FEWEST_BOUNCES && bounces >= BOUNCE_RATE * mails) {
            problems.add(String.format(
                    Locale.US,
                    "%,d mails bounced in the last hour, in which %,d were sent. Look for an import of old addresses, or a"
                            + " block of your sender. GET /api/suppressions?reason=bounce has the servers' words.",
                    bounces,
                    mails));
        }
        if (complaints >= FEWEST_COMPLAINTS && complaints >= COMPLAINT_RATE * mails) {
            problems.add(String.format(
                    Locale.US,
                    "%,d mails were reported as spam in the last hour, in which %,d were sent. Look for alerts that their"
                            + " readers did not ask for.",
                    complaints,
                    mails));
        }
        return problems;
    }

    private static long sum(List<Count> counts, Kind kind) {
        return counts.stream()
                .filter(each -> each.kind() == kind)
                .mapToLong(Count::count)
                .sum();
    }
}
