package dev.tipoff.store.history;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertStatus;
import java.util.Collection;
import java.util.Locale;

/** What became of a match. The API and the metrics show it as a status and a reason, which docs/api.md lists. */
public enum Outcome {
    SENT("sent"),
    ALERT_GONE("held"),
    ALERT_PAUSED("held"),
    UNSUBSCRIBED("held"),
    ALREADY_SEEN("held"),
    SAME_STORY("held"),
    ONLY_COUNTED("held"),
    RETRACTED("held"),
    NO_LONGER_MATCHES("held"),
    SUPPRESSED("held"),
    DOMAIN_NOT_ALLOWED("held"),
    AWAITING_DIGEST("deferred"),
    BURST_LIMIT("deferred"),
    QUIET_HOURS("deferred"),
    RESCHEDULED("deferred"),
    REDIRECTED("deferred"),
    WEBHOOK_FAILED("deferred"),
    RELAY_REFUSED("deferred"),
    RELAY_UNAVAILABLE("deferred"),
    RETURNED_TEMPORARY("deferred"),
    BOUNCED("failed"),
    COMPLAINED("failed"),
    RETURNED_REFUSED("failed"),
    ADDRESS_REFUSED("failed"),
    WEBHOOK_GONE("failed"),
    RETRIES_USED_UP("failed");

    private final String status;

    Outcome(String status) {
        this.status = status;
    }

    public String status() {
        return status;
    }

    public String reason() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Why a match is not sent, given those of its alerts that exist, none of which is active at its destination. */
    public static Outcome ofInactive(Collection<Alert> alerts) {
        if (alerts.stream().anyMatch(Alert::isActive)) {
            return REDIRECTED;
        }
        if (alerts.stream().anyMatch(alert -> alert.status() == AlertStatus.UNSUBSCRIBED)) {
            return UNSUBSCRIBED;
        }
        return alerts.isEmpty() ? ALERT_GONE : ALERT_PAUSED;
    }
}
