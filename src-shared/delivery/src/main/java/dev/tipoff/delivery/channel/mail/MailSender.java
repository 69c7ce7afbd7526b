package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.delivery.channel.Turn;
import dev.tipoff.store.suppressions.Suppressions;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;

/** Where all mail leaves, within the send rate and the relay's connections. */
@Singleton
public class MailSender {
    private final SmtpRelay relay;
    private final SendSlots slots;
    private final SendRate rate;
    private final Suppressions suppressions;

    MailSender(SmtpRelay relay, SendSlots slots, SendRate rate, Suppressions suppressions) {
        this.relay = relay;
        this.slots = slots;
        this.rate = rate;
        this.suppressions = suppressions;
    }

    public String name() {
        return relay.name();
    }

    /** Waits for a connection, and then for the send rate. */
    public Uni<Turn> awaitTurn() {
        return slots.take()
                .call(slot -> rate.turn()
                        .onFailure()
                        .invoke(slot::end)
                        .onCancellation()
                        .invoke(slot::end));
    }

    /** The same, within the digests' share of the rate. */
    Uni<Turn> awaitDigestTurn() {
        return rate.digestTurn().chain(this::awaitTurn);
    }

    /** Needs a turn. An address that the relay refuses for good is suppressed. */
    public Uni<RelayAnswer> send(OutgoingMail mail) {
        return relay.send(mail)
                .invoke(slots::note)
                .call(answer -> answer.kind() == RelayAnswer.Kind.BAD_ADDRESS
                        ? RetryPolicy.STANDARD.with(() -> suppressions.add(mail.to(), Suppressions.Cause.BOUNCE))
                        : Uni.createFrom().voidItem());
    }
}
