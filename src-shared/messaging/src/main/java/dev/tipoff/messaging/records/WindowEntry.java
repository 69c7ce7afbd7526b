package dev.tipoff.messaging.records;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.Destination;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;

/** A record on a window's topic. */
@RegisterForReflection
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Match.class, name = "match"),
    @JsonSubTypes.Type(value = Saturation.class, name = "saturation")
})
public sealed interface WindowEntry permits Match, Saturation {

    String subscriberId();

    Destination destination();

    List<String> alertIds();

    /** The same for some of its alerts, at the destination that they now share. */
    WindowEntry forAlerts(List<Alert> alerts);
}
