package dev.tipoff.delivery.links;

import dev.tipoff.core.alert.AddressHash;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.PublicationSet;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a manage or subscribe link says of its bearer.
 *
 * @param mailbox of the mail that the link came in. It works for as long as that is the subscriber's address
 * @param expires of a link that the site asked for
 * @param publication whose pages it opens
 * @param confined whoever asked for it has no rights in the other publications, and so nor has its bearer
 */
public record LinkGrant(
        String subscriberId,
        @Nullable AddressHash mailbox,
        @Nullable Instant expires,
        Publication publication,
        boolean confined) {
    public static LinkGrant mailedTo(String subscriberId, EmailAddress address, Publication publication) {
        return new LinkGrant(subscriberId, AddressHash.of(address), null, publication, false);
    }

    /** Those in which its bearer may export and erase. */
    public PublicationSet reach() {
        return confined ? PublicationSet.of(publication) : PublicationSet.ALL;
    }
}
