package dev.tipoff.messaging.records;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;

/**
 * A task to run again.
 *
 * @param task stored as {@code errand} since format version 1
 * @param queuedAt when it was last written to a retry topic
 * @param refusals how often the relay has refused it. An outage is not a refusal
 */
@RegisterForReflection
public record Retry(@JsonProperty("errand") DeliveryTask task, Instant due, Instant queuedAt, int refusals) {

    public Retry {
        requireNonNull(task, "errand");
        requireNonNull(due, "due");
        requireNonNull(queuedAt, "queuedAt");
    }
}
