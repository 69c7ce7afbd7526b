package dev.tipoff.notifier.web.page;

import dev.tipoff.core.alert.AddressHash;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.delivery.links.LinkGrant;
import dev.tipoff.store.subscribers.PendingAddresses;
import dev.tipoff.store.subscribers.Subscriber;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds out who bears a signed link, and whether it still holds. */
@Singleton
public class Visitors {

    /**
     * @param subscriber absent before their first confirmation, or with webhooks alone
     * @param ids the link's subscriber first. A link that was mailed also stands for all others who have that address
     */
    public record Visitor(LinkGrant pass, Optional<Subscriber> subscriber, List<String> ids) {
        public String id() {
            return pass.subscriberId();
        }

        public Optional<EmailAddress> address() {
            return subscriber.map(Subscriber::address);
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

    /**
     * Puts the page into the link's publication and the reader's language.
     *
     * @param signed nothing where the token was not valid
     */
    public Uni<Visitor> admit(PageRequest request, Optional<LinkGrant> signed) {
        LinkGrant pass = signed.orElseThrow(PageError.Kind.BAD_LINK::raise);

        Instant expires = pass.expires();
        AddressHash mailbox = pass.mailbox();
        return readAs(request, pass.publication(), pass.subscriberId()).chain(found -> {
            if (expires != null && !clock.instant().isBefore(expires)) {
                throw PageError.Kind.OLD_LINK.raise();
            }
            return mailbox == null
                    ? Uni.createFrom().item(new Visitor(pass, found, List.of(pass.subscriberId())))
                    : addressOf(mailbox, pass.subscriberId(), found)
                            .chain(address ->
                                    sharing(pass.subscriberId(), address.orElseThrow(PageError.Kind.OLD_LINK::raise)))
                            .map(ids -> new Visitor(pass, found, ids));
        });
    }

    /** The same for a link that gives no rights beyond its own page. */
    public Uni<Optional<Subscriber>> readAs(PageRequest request, Publication publication, String subscriberId) {
        request.open(publication, null);
        return subscribers
                .get(subscriberId)
                .invoke(found ->
                        request.open(publication, found.map(Subscriber::locale).orElse(null)));
    }

    /** The subscriber, and all others who have the address. */
    public Uni<List<String>> sharing(String subscriberId, Optional<Subscriber> subscriber) {
        return subscriber
                .map(known -> sharing(subscriberId, known.address()))
                .orElse(Uni.createFrom().item(List.of(subscriberId)));
    }

    private Uni<List<String>> sharing(String subscriberId, EmailAddress address) {
        return subscribers
                .withAddress(address)
                .map(ids -> Stream.concat(Stream.of(subscriberId), ids.stream())
                        .distinct()
                        .toList());
    }

    /** Nothing once the mailbox is no longer theirs. */
    private Uni<Optional<EmailAddress>> addressOf(
            AddressHash mailbox, String subscriberId, Optional<Subscriber> subscriber) {
        return subscriber.isPresent()
                ? Uni.createFrom().item(subscriber.map(Subscriber::address).filter(mailbox::is))
                : pending.find(subscriberId, each -> mailbox.is(each.address()))
                        .map(found -> found.map(PendingAddresses.Pending::address));
    }
}
