package dev.tipoff.messaging.records;

import dev.tipoff.core.alert.Destination;
import io.quarkus.runtime.annotations.RegisterForReflection;

/** One mail or webhook call that is owed to a subscriber. */
@RegisterForReflection(targets = {DeliveryTask.class, Destination.class})
public sealed interface DeliveryTask extends DeliveryRecord permits Match, DigestPlan {

    Destination destination();
}
