package dev.tipoff.messaging.records;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.List;

/** A record on {@code seen}: the subscriber read these articles on the site. */
@RegisterForReflection
public record ReadEvent(String subscriberId, List<String> articleIds, Instant at) {}
