package dev.tipoff.notifier.alerts;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.input.BadInput;

/** How the saving of one alert ended. */
public sealed interface SaveResult {

    /** @param created false where it replaced an alert, or the subscriber had it already */
    record Kept(Alert alert, boolean created) implements SaveResult {}

    record Refused(BadInput cause) implements SaveResult {}

    /** Somebody else wrote the same alert first. */
    record Conflict() implements SaveResult {}
}
