package dev.tipoff.messaging.records;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;

/** A record on {@code seen}: whether an article was retracted at this time. The latest holds. */
@RegisterForReflection
public record RetractionEvent(String kind, String articleId, boolean retracted, Instant at) {

    public static final String KIND = "standing";

    public RetractionEvent {
        requireNonNull(articleId, "articleId");
        requireNonNull(at, "at");
    }
}
