package dev.tipoff.messaging.records;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tipoff.core.alert.Destination;
import io.quarkus.runtime.annotations.RegisterForReflection;

/** One mail or webhook call that is owed to a subscriber. */
@RegisterForReflection(targets = {DeliveryTask.class, Destination.class})
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Match.class, name = "match"),
    @JsonSubTypes.Type(value = DigestPlan.class, name = "digest")
})
public sealed interface DeliveryTask permits Match, DigestPlan {

    String subscriberId();

    Destination destination();
}
