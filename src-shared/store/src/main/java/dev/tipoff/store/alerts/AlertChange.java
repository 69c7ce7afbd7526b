package dev.tipoff.store.alerts;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Alert;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A write that is made only if the alert is still as it was read.
 *
 * @param before nothing for a new alert
 * @param after nothing where it is deleted
 */
public record AlertChange(@Nullable Alert before, @Nullable Alert after) {

    public static AlertChange create(Alert alert) {
        return new AlertChange(null, alert);
    }

    public static AlertChange delete(Alert alert) {
        return new AlertChange(alert, null);
    }

    public String id() {
        return requireNonNull(after == null ? before : after).id();
    }

    public AlertChange reversed() {
        return new AlertChange(after, before);
    }

    public boolean keepsSubscriber() {
        return before != null && after != null && before.subscriberId().equals(after.subscriberId());
    }

    public boolean keepsConsent() {
        return before != null
                && after != null
                && keepsSubscriber()
                && Objects.equals(before.consent(), after.consent());
    }

    boolean changesAnything() {
        return !Objects.equals(before, after);
    }
}
