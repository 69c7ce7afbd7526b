package dev.tipoff.core.alert;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When and how a reader agreed to an alert. */
public record Consent(@Nullable Instant at, @Nullable String source) {

    /** Marks an alert from the subscribe page until its mail is confirmed. It is stored, so it never changes. */
    public static final Consent AWAITED = new Consent(null, "asked on the subscribe page, not confirmed");

    /** The same of one that the API has had a confirmation mailed for. */
    public static final Consent AWAITED_THROUGH_API = new Consent(null, "asked through the API, not confirmed");

    public boolean isAwaited() {
        return equals(AWAITED) || equals(AWAITED_THROUGH_API);
    }
}
