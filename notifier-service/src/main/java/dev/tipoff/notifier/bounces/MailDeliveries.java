package dev.tipoff.notifier.bounces;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.delivery.channel.mail.OutgoingMail;
import dev.tipoff.store.history.History;
import dev.tipoff.store.history.History.Delivery;
import dev.tipoff.store.ledger.Claim;
import dev.tipoff.store.ledger.Ledger;
import dev.tipoff.store.ledger.LedgerEntry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds a mail's rows in the history. The ledger says which mail told of each article, and a mail's id is made from that. */
@Singleton
class MailDeliveries {
    private final History history;
    private final Ledger ledger;
    private final Prefix prefix;

    MailDeliveries(History history, Ledger ledger, Prefix prefix) {
        this.history = history;
        this.ledger = ledger;
        this.prefix = prefix;
    }

    Uni<List<Delivery>> of(String subscriberId, String mailId, Instant from, Instant until) {
        return history.mailsSent(subscriberId, from, until)
                .map(sent -> sent.stream()
                        .collect(Collectors.groupingBy(row -> row.subject().destination())))
                .chain(all ->
                        Each.map(all.entrySet(), 1, at -> among(at.getValue(), subscriberId, at.getKey(), mailId)))
                .map(found -> found.stream().flatMap(List::stream).toList());
    }

    private Uni<List<Delivery>> among(
            List<Delivery> sent, String subscriberId, Destination destination, String mailId) {
        return ledger.read(
                        subscriberId,
                        destination,
                        sent.stream().map(MailDeliveries::firstEntry).distinct().toList())
                .map(claims -> sent.stream()
                        .filter(row -> Optional.ofNullable(claims.get(firstEntry(row)))
                                .filter(claim -> messageId(claim).startsWith(mailId))
                                .isPresent())
                        .toList());
    }

    private String messageId(Claim claim) {
        return OutgoingMail.messageId(
                prefix,
                OutgoingMail.key(
                        claim.subscriberId(),
                        claim.owner().key(),
                        claim.destination().publication()));
    }

    private static LedgerEntry firstEntry(Delivery row) {
        return LedgerEntry.of(row.subject().articleIds().get(0));
    }
}
