package dev.tipoff.delivery.links;

import dev.tipoff.core.alert.AddressHash;
import dev.tipoff.core.publication.Publication;

/** An alert that was asked for on the subscribe page, and the mailbox whose owner has to agree to it. */
public record Confirmation(String subscriberId, String alertId, AddressHash mailbox, Publication publication) {}
