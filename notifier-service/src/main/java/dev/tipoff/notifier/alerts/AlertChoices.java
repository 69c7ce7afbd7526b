package dev.tipoff.notifier.alerts;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Consent;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Schedule;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an alert that its reader chooses.
 *
 * @param name absent where the query serves as the name
 */
public record AlertChoices(QueryText query, @Nullable String name, Schedule schedule, AlertOptions options) {
    public static AlertChoices of(Alert alert) {
        return new AlertChoices(alert.search(), alert.name(), alert.schedule(), alert.options());
    }

    /** A new alert, as it is until its reader confirms it. */
    public Alert unconfirmed(String subscriberId, Instant now) {
        return AlertChanges.withOwnId(new Alert(
                "", subscriberId, query, name, schedule, AlertStatus.UNCONFIRMED, Consent.AWAITED, now, null, options));
    }

    Alert applyTo(Alert alert) {
        return new Alert(
                alert.id(),
                alert.subscriberId(),
                query,
                name,
                schedule,
                alert.status(),
                alert.consent(),
                alert.createdAt(),
                alert.webhookUrl(),
                alert.options().withChoicesOf(options));
    }
}
