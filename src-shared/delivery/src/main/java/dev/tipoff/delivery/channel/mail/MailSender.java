package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.delivery.channel.Turn;
import dev.tipoff.store.relay.FailedSends;
import dev.tipoff.store.relay.FailedSends.FailedSend;
import dev.tipoff.store.relay.RelayAcceptances;
import dev.tipoff.store.relay.SmtpStep;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Where all mail leaves, within the send rate and the relay's connections. */
@Singleton
public class MailSender {
    private final SmtpRelay relay;
    private final SendSlots slots;
    private final SendRate rate;
    private final FailureTriage triage;
    private final RelayStatus status;
    private final FailedSends failedSends;
    private final RelayAcceptances acceptances;
    private final Clock clock;

    MailSender(
            SmtpRelay relay,
            SendSlots slots,
            SendRate rate,
            FailureTriage triage,
            RelayStatus status,
            FailedSends failedSends,
            RelayAcceptances acceptances,
            Clock clock) {
        this.relay = relay;
        this.slots = slots;
        this.rate = rate;
        this.triage = triage;
        this.status = status;
        this.failedSends = failedSends;
        this.acceptances = acceptances;
        this.clock = clock;
    }

    /**
     * Waits for a connection, and then for the send rate.
     *
     * @param group the mail of one group goes in order, and groups take turns
     */
    public Uni<Turn> awaitTurn(String group) {
        return withinRate(slots.take(group));
    }

    /** The same for a mail that has been tried before. It gets no turn while {@link CopyLimit} holds it back. */
    Uni<Optional<Turn>> awaitRepeatTurn(OutgoingMail mail, String group, Duration firstDelay) {
        return RetryPolicy.STANDARD.with(() -> failedSends.of(mail.key())).chain(earlier -> {
            if (earlier.isEmpty()) {
                return awaitTurn(group).map(Optional::of);
            }
            return mayRepeat(earlier.get(), firstDelay)
                    .chain(may -> may
                            ? withinRate(earlier.get().slow() ? slots.takeForSlowMail() : slots.take(group))
                                    .map(Optional::of)
                            : Uni.createFrom().item(Optional.empty()));
        });
    }

    /** Needs a turn. An address whose mailbox is shown to be gone is suppressed. */
    public Uni<RelayAnswer> send(OutgoingMail mail) {
        return send(mail, false);
    }

    /** @param refusedBefore whether an earlier send came to {@link RelayAnswer.Kind#REFUSED} */
    Uni<RelayAnswer> send(OutgoingMail mail, boolean refusedBefore) {
        return Uni.createFrom().deferred(() -> {
            Instant began = clock.instant();
            long acceptedBefore = status.acceptedCount();
            return relay.send(mail).chain(reply -> {
                if (reply.isAccepted()) {
                    status.accepted(mail.to(), began);
                    status.senderAccepted(mail.publication());
                    slots.note(false);
                    return Uni.createFrom().item(RelayAnswer.ACCEPTED);
                }
                return triage.judge(new FailureTriage.Failure(mail, reply, acceptedBefore, refusedBefore))
                        .invoke(verdict -> slots.note(verdict.slowDown()))
                        .map(FailureTriage.Verdict::answer);
            });
        });
    }

    private Uni<Boolean> mayRepeat(FailedSend earlier, Duration firstDelay) {
        if (CopyLimit.allowsInOutage(earlier, firstDelay, clock.instant())) {
            return Uni.createFrom().item(true);
        }
        return RetryPolicy.STANDARD
                .with(acceptances::lastBegan)
                .map(last -> last.isAfter(earlier.at()))
                .invoke(othersTaken -> {
                    if (!othersTaken) {
                        status.reportDoubt(
                                SmtpStep.CONTENT,
                                "it was given the whole mail " + earlier.copies() + " times, and gave no answer");
                    }
                });
    }

    private Uni<Turn> withinRate(Uni<Turn> connection) {
        return connection.call(slot ->
                rate.turn().onFailure().invoke(slot::end).onCancellation().invoke(slot::end));
    }
}
