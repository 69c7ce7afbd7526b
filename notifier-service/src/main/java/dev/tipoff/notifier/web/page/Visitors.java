package dev.tipoff.notifier.web.page;

import dev.tipoff.core.alert.AddressHash;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.delivery.links.LinkGrant;
import dev.tipoff.store.subscribers.PendingAddresses;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;

/** Finds out who bears a signed link, and whether it still holds. */
@Singleton
public class Visitors {

    /** @param address the one on record. A subscriber has none before their first confirmation, or with webhooks alone */
    public record Visitor(LinkGrant pass, Optional<EmailAddress> address) {

        public String id() {
            return pass.subscriberId();
        }
    }

    private final Subscribers subscribers;
    private final PendingAddresses pending;
    private final Clock clock;

    Visitors(Subscribers subscribers, PendingAddresses pending, Clock clock) {
        this.subscribers = subscribers;
        this.pending = pending;
        this.clock = clock;
    }

    /** @param signed nothing where the token was not valid */
    public Uni<Visitor> admit(Optional<LinkGrant> signed) {
        LinkGrant pass = signed.orElseThrow(PageError.Kind.BAD_LINK::raise);
        Instant expires = pass.expires();
        if (expires != null && !clock.instant().isBefore(expires)) {
            throw PageError.Kind.OLD_LINK.raise();
        }
        return subscribers
                .address(pass.subscriberId())
                .chain(address -> isStillTheirs(pass, address).map(theirs -> {
                    if (!theirs) {
                        throw PageError.Kind.OLD_LINK.raise();
                    }
                    return new Visitor(pass, address);
                }));
    }

    private Uni<Boolean> isStillTheirs(LinkGrant pass, Optional<EmailAddress> address) {
        AddressHash mailbox = pass.mailbox();
        if (mailbox == null || address.isPresent()) {
            return Uni.createFrom()
                    .item(mailbox == null || address.filter(mailbox::is).isPresent());
        }
        return pending.find(pass.subscriberId(), each -> mailbox.is(each.address()))
                .map(Optional::isPresent);
    }
}
