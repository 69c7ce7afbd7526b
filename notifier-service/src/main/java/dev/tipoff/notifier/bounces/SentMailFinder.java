package dev.tipoff.notifier.bounces;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.links.MailReference;
import dev.tipoff.delivery.links.MailReferences;
import dev.tipoff.store.history.History.Delivery;
import dev.tipoff.store.ledger.LedgerSettings;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Ties a report to a mail that we sent. The address comes from what we signed or stored, and never from the report's word alone. */
@Singleton
class SentMailFinder {

    /** @param deliveries its rows in the history. None for a sign-up's mail, or after an erasure */
    record SentMail(String emailHash, String mailId, Instant sentAt, List<Delivery> deliveries) {}

    private record Holder(String subscriberId, EmailAddress address) {}

    /** The history has the end of a send, and a reference its start. A copy that got no answer was sent again later. */
    private static final Duration UNTIL_RECORDED = Duration.ofHours(1);

    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);
    private static final Duration JUST_SENT = Duration.ofSeconds(5);
    private static final RetryPolicy WHILE_UNRECORDED =
            RetryPolicy.times(3, new Backoff(Duration.ofMillis(250), Duration.ofSeconds(1)));

    private final MailReferences references;
    private final Links links;
    private final Subscribers subscribers;
    private final MailDeliveries deliveries;
    private final Duration retention;
    private final Clock clock;

    SentMailFinder(
            MailReferences references,
            Links links,
            Subscribers subscribers,
            MailDeliveries deliveries,
            LedgerSettings ledger,
            Clock clock) {
        this.references = references;
        this.links = links;
        this.subscribers = subscribers;
        this.deliveries = deliveries;
        this.retention = ledger.retention();
        this.clock = clock;
    }

    Uni<Optional<SentMail>> find(MailTraces traces) {
        Optional<MailReference> signed = traces.references().stream()
                .flatMap(token -> references.verify(token).stream())
                .findFirst();
        if (signed.isPresent()) {
            return byReference(signed.get());
        }
        List<EmailAddress> addresses =
                traces.addresses().stream().flatMap(SentMailFinder::parse).toList();
        for (EmailAddress address : addresses) {
            for (String tag : traces.envelopeTags()) {
                Optional<String> mailId = references.verifyEnvelopeTag(tag, address);
                if (mailId.isPresent()) {
                    return byEnvelope(address, mailId.get());
                }
            }
        }
        return traces.mailIds().isEmpty()
                ? Uni.createFrom().item(Optional.empty())
                : holders(traces, addresses)
                        .chain(holders -> inHistory(holders, traces.mailIds().get(0)));
    }

    /** Past the retention, nothing would tell a repeat from a new report. */
    private Uni<Optional<SentMail>> byReference(MailReference mail) {
        Instant sentAt = mail.sentAt();
        if (sentAt.plus(retention).isBefore(clock.instant())) {
            return Uni.createFrom().item(Optional.empty());
        }
        // A report can overtake the sender's own record.
        return WHILE_UNRECORDED
                .<List<Delivery>>repeatWhile(
                        found -> found.isEmpty() && sentAt.plus(JUST_SENT).isAfter(clock.instant()),
                        () -> deliveries.of(
                                mail.subscriberId(),
                                mail.mailId(),
                                sentAt.minus(CLOCK_SKEW),
                                sentAt.plus(UNTIL_RECORDED)))
                .map(found -> Optional.of(new SentMail(
                        mail.emailHash(),
                        mail.mailId(),
                        found.isEmpty() ? sentAt : found.get(0).at(),
                        found)));
    }

    private Uni<Optional<SentMail>> byEnvelope(EmailAddress address, String mailId) {
        return withAddress(address)
                .chain(holders -> inHistory(holders, mailId))
                .map(found ->
                        found.or(() -> Optional.of(new SentMail(address.hash(), mailId, clock.instant(), List.of()))));
    }

    /** Whom a mail without a reference can have gone to: those whom a provider names, or whose unsubscribe link it has. */
    private Uni<List<Holder>> holders(MailTraces traces, List<EmailAddress> named) {
        if (traces.vouchedFor() && !named.isEmpty()) {
            return withAddress(named.get(0));
        }
        return traces.unsubscribeTokens().stream()
                .flatMap(token -> links.unsubscription(token).stream())
                .findFirst()
                .map(link -> subscribers
                        .address(link.subscriberId())
                        .map(present -> present.stream()
                                .filter(address -> named.stream()
                                        .anyMatch(each -> each.hash().equals(address.hash())))
                                .map(address -> new Holder(link.subscriberId(), address))
                                .toList()))
                .orElse(Uni.createFrom().item(List.of()));
    }

    private Uni<List<Holder>> withAddress(EmailAddress address) {
        return subscribers
                .withAddress(address)
                .map(ids -> ids.stream().map(id -> new Holder(id, address)).toList());
    }

    private Uni<Optional<SentMail>> inHistory(List<Holder> holders, String mailId) {
        Instant now = clock.instant();
        return Each.map(
                        holders,
                        1,
                        holder -> deliveries
                                .of(holder.subscriberId(), mailId, now.minus(retention), now.plus(CLOCK_SKEW))
                                .map(found -> found.stream()
                                        .findFirst()
                                        .map(first ->
                                                new SentMail(holder.address().hash(), mailId, first.at(), found))))
                .map(all -> all.stream().flatMap(Optional::stream).findFirst());
    }

    private static Stream<EmailAddress> parse(String address) {
        try {
            return Stream.of(EmailAddress.parse(address));
        } catch (BadInput notOneOfOurs) {
            return Stream.empty();
        }
    }
}
