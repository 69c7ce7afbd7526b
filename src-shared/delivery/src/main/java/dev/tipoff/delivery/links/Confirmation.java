package dev.tipoff.delivery.links;

import dev.tipoff.core.alert.AddressHash;

/** An alert that was asked for on the subscribe page, and the mailbox whose owner has to agree to it. */
public record Confirmation(String subscriberId, String alertId, AddressHash mailbox) {}
