package dev.tipoff.notifier.signup;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds the subscriber whom a request for an address belongs to. */
@Singleton
class AddressHolders {
    /** How often the subscriber with an address's own id may have moved to another address. */
    private static final int OWN_IDS = 16;

    private final Subscribers subscribers;

    AddressHolders(Subscribers subscribers) {
        this.subscribers = subscribers;
    }

    /** The subscribers who have an address. Those with an id of the site's come first, since the site knows the reader by it. */
    Uni<List<String>> of(EmailAddress address) {
        return subscribers
                .withAddress(address)
                .map(ids -> ids.stream()
                        .sorted(Comparator.comparing(id -> isOwnId(id, address)))
                        .toList());
    }

    /** The subscriber with an address's default id may have moved to another, and the old one must not lead to them. */
    Uni<String> freeId(EmailAddress address) {
        return freeId(address, address.defaultSubscriberId());
    }

    private Uni<String> freeId(EmailAddress address, String candidate) {
        return subscribers
                .address(candidate)
                .chain(present -> present.isEmpty() || present.get().hash().equals(address.hash())
                        ? Uni.createFrom().item(candidate)
                        : freeId(address, Sha256.key(candidate)));
    }

    /** Whether the id was made from the address, and not given by the site. */
    static boolean isOwnId(String subscriberId, EmailAddress address) {
        return Stream.iterate(address.defaultSubscriberId(), id -> Sha256.key(id))
                .limit(OWN_IDS)
                .anyMatch(subscriberId::equals);
    }
}
