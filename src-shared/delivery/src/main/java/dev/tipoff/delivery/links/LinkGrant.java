package dev.tipoff.delivery.links;

import dev.tipoff.core.alert.AddressHash;
import dev.tipoff.core.alert.EmailAddress;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a manage or subscribe link says of its bearer.
 *
 * @param mailbox of the mail that the link came in. It works for as long as that is the subscriber's address
 * @param expires of a link that the site asked for
 */
public record LinkGrant(
        String subscriberId,
        @Nullable AddressHash mailbox,
        @Nullable Instant expires) {

    public static LinkGrant mailedTo(String subscriberId, EmailAddress address) {
        return new LinkGrant(subscriberId, AddressHash.of(address), null);
    }

    public static LinkGrant until(String subscriberId, Instant expires) {
        return new LinkGrant(subscriberId, null, expires);
    }
}
