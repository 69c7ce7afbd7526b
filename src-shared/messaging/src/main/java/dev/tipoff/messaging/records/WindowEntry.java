package dev.tipoff.messaging.records;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.Destination;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;

/** What a window's topic holds for one subscriber and destination. */
@RegisterForReflection
public sealed interface WindowEntry extends DeliveryRecord permits Match, Saturation {

    Destination destination();

    List<String> alertIds();

    /** The same for some of its alerts, at the destination that they now share. */
    WindowEntry forAlerts(List<Alert> alerts);
}
