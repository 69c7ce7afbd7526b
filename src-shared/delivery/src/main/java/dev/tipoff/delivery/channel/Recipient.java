package dev.tipoff.delivery.channel;

import dev.tipoff.store.history.Outcome;

/** Whether a subscriber can be written to just now. */
public sealed interface Recipient {

    record Reachable(MessageWriter writer) implements Recipient {}

    record Barred(Outcome outcome, String detail) implements Recipient {}

    /** The subscriber has no address: they were erased, or Cassandra has lost them. */
    record Unknown() implements Recipient {}
}
