package dev.tipoff.delivery.channel;

import dev.tipoff.store.history.Outcome;

/** Whether a subscriber can be written to just now. */
public sealed interface Recipient {

    record Reachable(MessageWriter writer) implements Recipient {}

    record Barred(Outcome outcome, String detail) implements Recipient {}

    /** Nothing is on record of this subscriber, and nothing is to be put on record. */
    record Unknown() implements Recipient {}
}
