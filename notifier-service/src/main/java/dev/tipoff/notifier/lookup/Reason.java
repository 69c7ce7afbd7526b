package dev.tipoff.notifier.lookup;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The answers that are no outcome on record. Of two with the same status, the first says more. docs/api.md lists them. */
enum Reason {
    ON_HOLD("deferred"),
    AWAITING_RELAY("deferred"),
    QUEUED("deferred"),
    AWAITING_DRAIN("deferred"),
    AWAITING_DIGEST("deferred"),
    DEAD_LETTER("failed"),
    READY("none"),
    NO_SUCH_ARTICLE("none"),
    EXPIRED("none"),
    SILENT("none"),
    TOO_OLD("none"),
    NO_ADDRESS("none"),
    UNCONFIRMED("none"),
    LATE_EDIT("none"),
    HISTORY_EXPIRED("none"),
    NOT_MATCHED_THEN("none"),
    ALERT_NOT_ACTIVE("none"),
    BEFORE_ALERT("none"),
    NO_MATCH("none"),
    OTHER_PUBLICATION("none"),
    NO_ALERTS("none"),
    NO_SUCH_SUBSCRIBER("none");

    private final String status;

    Reason(String status) {
        this.status = status;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Finding because(String detail) {
        return because(detail, null);
    }

    Finding because(String detail, @Nullable Instant at) {
        return new Finding(status, label(), detail, at, List.of());
    }
}
