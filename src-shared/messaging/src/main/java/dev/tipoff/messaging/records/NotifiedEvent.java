package dev.tipoff.messaging.records;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.List;

/** A record on {@code seen}: these articles were listed in a mail that the relay accepted. */
@RegisterForReflection
public record NotifiedEvent(String kind, String subscriberId, List<String> articleIds, Instant at) {

    public static NotifiedEvent of(String subscriberId, List<String> articleIds, Instant at) {
        return new NotifiedEvent("notified", subscriberId, articleIds, at);
    }
}
