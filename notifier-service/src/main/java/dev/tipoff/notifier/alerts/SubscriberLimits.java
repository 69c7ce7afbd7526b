package dev.tipoff.notifier.alerts;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.install.InstallSettings;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.query.QueryCost;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** How many alerts one subscriber may have, and what they may cost together. */
@Singleton
public class SubscriberLimits {
    private static final int LEAST_COST = 5000;

    /** So that whoever allows more alerts need not think of their cost. */
    private static final int COST_FOR_EACH_ALERT = 5;

    private final int alerts;
    private final long cost;
    private final DefaultLanguage language;

    SubscriberLimits(InstallSettings settings, DefaultLanguage language) {
        this.alerts = settings.limits().alertsPerSubscriber();
        this.cost = settings.limits()
                .costPerSubscriber()
                .map(Long::valueOf)
                .orElse(Math.max(LEAST_COST, (long) COST_FOR_EACH_ALERT * alerts));
        this.language = language;
    }

    /** What some alerts take of the limits. */
    public record Usage(int alerts, long cost) {
        static final Usage NONE = new Usage(0, 0);

        public Usage plus(Usage other) {
            return new Usage(alerts + other.alerts, cost + other.cost);
        }

        Usage minus(Usage other) {
            return new Usage(alerts - other.alerts, cost - other.cost);
        }
    }

    public Usage usage(Collection<Alert> own) {
        return new Usage(
                own.size(),
                own.stream()
                        .mapToLong(alert -> QueryCost.of(alert.parse(), language))
                        .sum());
    }

    /** A subscriber who is past a limit keeps all of their alerts, and may make any change that adds nothing. */
    public Optional<OverLimit> refusal(Usage before, Usage after) {
        if (after.alerts() > Math.max(alerts, before.alerts())) {
            return Optional.of(new OverLimit(String.format(
                    Locale.US,
                    "A subscriber may have %,d alerts (tipoff.limits.alerts-per-subscriber). Delete one first.",
                    alerts)));
        }
        if (after.cost() > Math.max(cost, before.cost())) {
            return Optional.of(new OverLimit(String.format(
                    Locale.US,
                    "A subscriber's alerts may cost %,d together (tipoff.limits.cost-per-subscriber), and with this one they would cost %,d."
                            + " Each phrase, prefix or required word costs 1. Shorten or delete one first.",
                    cost,
                    after.cost())));
        }
        return Optional.empty();
    }
}
