package dev.tipoff.notifier.lookup;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Ids;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.delivery.channel.mail.MailFilter;
import dev.tipoff.notifier.lookup.FoundReaders.Request;
import dev.tipoff.notifier.lookup.FoundReaders.Subscriber;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.history.History;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.subscribers.PendingAddresses;
import dev.tipoff.store.subscribers.Subscribers;
import dev.tipoff.store.suppressions.Suppressions;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the subscribers, the suppression and the unconfirmed requests that an id or an address names. */
@Singleton
public class ReaderSearch {

    private static final int MOST_SUBSCRIBERS = 20;
    private static final int MOST_REQUESTS = 100;
    private static final int LONGEST_NAME = 1000;
    private static final int AT_ONCE = 8;

    private final Subscribers subscribers;
    private final PendingAddresses pending;
    private final Suppressions suppressions;
    private final MailFilter filter;
    private final AlertStore alerts;
    private final History history;

    ReaderSearch(
            Subscribers subscribers,
            PendingAddresses pending,
            Suppressions suppressions,
            MailFilter filter,
            AlertStore alerts,
            History history) {
        this.subscribers = subscribers;
        this.pending = pending;
        this.suppressions = suppressions;
        this.filter = filter;
        this.alerts = alerts;
        this.history = history;
    }

    /**
     * A site's own id can look like an address, so the text is tried as both.
     *
     * @throws BadInput if it can be neither
     */
    public Uni<FoundReaders> find(String typed, PublicationSet within) {
        String who = Ids.clean("who", typed);
        if (who.length() > LONGEST_NAME) {
            throw new OverLimit("who is longer than any subscriber's id or address.");
        }
        Optional<EmailAddress> address = asAddress(who);
        Uni<List<String>> holders = address.map(known -> subscribers.withAddress(known, MOST_SUBSCRIBERS + 1))
                .orElse(Uni.createFrom().item(List.of()));
        return Uni.combine()
                .all()
                .unis(holders, barred(address), requests(who, address, within))
                .withUni((ids, barred, requests) -> Each.map(
                                Stream.concat(
                                                Stream.of(who),
                                                ids.stream()
                                                        .limit(MOST_SUBSCRIBERS)
                                                        .sorted())
                                        .distinct()
                                        .toList(),
                                AT_ONCE,
                                id -> subscriber(id, within))
                        .map(found -> new FoundReaders(
                                who,
                                barred.orElse(null),
                                requests,
                                found.stream().flatMap(Optional::stream).toList(),
                                ids.size() > MOST_SUBSCRIBERS,
                                within)));
    }

    private Uni<Optional<Subscriber>> subscriber(String id, PublicationSet within) {
        return Uni.combine()
                .all()
                .unis(
                        subscribers.address(id),
                        alerts.ofSubscriber(id)
                                .map(all -> all.stream()
                                        .filter(alert -> within.has(alert.publication()))
                                        .toList()),
                        history.latest(id, null, 1))
                .withUni((address, own, deliveries) ->
                        own.isEmpty() && (!within.isAll() || (address.isEmpty() && deliveries.isEmpty()))
                                ? Uni.createFrom().item(Optional.<Subscriber>empty())
                                : barred(address)
                                        .map(barred -> Optional.of(
                                                new Subscriber(id, address.orElse(null), barred.orElse(null), own))));
    }

    private Uni<Optional<Finding>> barred(Optional<EmailAddress> address) {
        if (address.isEmpty()) {
            return Uni.createFrom().item(Optional.empty());
        }
        return suppressions
                .of(address.get())
                .chain(found -> found.isPresent()
                        ? suppressed(found.get()).map(Optional::of)
                        : filter.check(address.get())
                                .map(barred -> barred.map(why -> Finding.of(why.outcome(), why.detail(), null))));
    }

    private Uni<Finding> suppressed(Suppressions.Suppression suppression) {
        return suppressions
                .replyOf(suppression)
                .map(reply -> Finding.of(
                        Outcome.SUPPRESSED,
                        suppression.cause().label()
                                + reply.map(words -> ": " + words).orElse(""),
                        suppression.at()));
    }

    private Uni<List<Request>> requests(String who, Optional<EmailAddress> address, PublicationSet within) {
        return Uni.combine()
                .all()
                .unis(
                        pending.of(who),
                        address.map(known -> pending.withAddress(known, MOST_REQUESTS))
                                .orElse(Uni.createFrom().item(List.of())))
                .withUni((byId, byAddress) -> Each.map(
                        Stream.concat(byId.stream(), byAddress.stream())
                                .distinct()
                                .sorted(Comparator.comparing(PendingAddresses.Pending::askedAt)
                                        .reversed())
                                .limit(MOST_REQUESTS)
                                .toList(),
                        AT_ONCE,
                        asked -> request(asked, within)))
                .map(found -> found.stream().flatMap(Optional::stream).toList());
    }

    private Uni<Optional<Request>> request(PendingAddresses.Pending asked, PublicationSet within) {
        return alerts.get(asked.alertId())
                .map(alert -> !alert.map(found -> within.has(found.publication()))
                                .orElse(within.isAll())
                        ? Optional.empty()
                        : Optional.of(new Request(
                                asked.subscriberId(),
                                asked.alertId(),
                                alert.filter(found -> found.subscriberId().equals(asked.subscriberId()))
                                        .map(Alert::query)
                                        .orElse(null),
                                asked.address().value(),
                                asked.askedAt(),
                                pending.expiry(asked))));
    }

    private static Optional<EmailAddress> asAddress(String who) {
        try {
            return Optional.of(EmailAddress.parse(who));
        } catch (BadInput onlyAnId) {
            return Optional.empty();
        }
    }
}
