package dev.tipoff.notifier.lookup;

import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.records.WindowEntry;
import dev.tipoff.notifier.deadletters.DeadLetter;
import java.time.Instant;

/** A match, or the span of a saturated alert, that Kafka still holds. */
record QueuedMatch(WindowEntry entry, Instant queuedAt, Place place) {

    sealed interface Place {}

    record InQueue() implements Place {}

    record InRetry(Instant due) implements Place {}

    record InWindow(Window window) implements Place {}

    record SetAside(DeadLetter letter) implements Place {}
}
