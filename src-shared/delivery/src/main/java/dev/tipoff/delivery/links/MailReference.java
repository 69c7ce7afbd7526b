package dev.tipoff.delivery.links;

import java.time.Instant;

/**
 * One mail that we sent, and the address that it went to.
 *
 * @param emailHash the address, as suppressions are kept
 * @param mailId the start of the Message-ID that we gave it, which its repeats share
 */
public record MailReference(String subscriberId, String emailHash, String mailId, Instant sentAt) {
    public static final int ID_LENGTH = 16;
}
