package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.delivery.channel.mail.RelayAnswer.Kind;
import dev.tipoff.delivery.channel.mail.RelayReply.Meaning;
import dev.tipoff.store.history.OutcomeCounts;
import dev.tipoff.store.relay.FailedSends;
import dev.tipoff.store.relay.FailedSends.FailedSend;
import dev.tipoff.store.relay.RelayAcceptances;
import dev.tipoff.store.relay.SmtpStep;
import dev.tipoff.store.suppressions.Suppressions;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Decides whether a failed send is that mail's own trouble or the relay's. A relay can use the same words for both, so
 * what decides is whether it takes other mail. Only a mail's own trouble uses up attempts or suppresses an address.
 */
@Singleton
class FailureTriage {

    /**
     * @param acceptedBefore {@link RelayStatus#acceptedCount} at the start of the send
     * @param refusedBefore whether an earlier failure was found to be this mail's own
     */
    record Failure(OutgoingMail mail, RelayReply reply, long acceptedBefore, boolean refusedBefore) {}

    /** @param slowDown whether other mail is to wait for a pause too */
    record Verdict(RelayAnswer answer, boolean slowDown) {}

    private enum OtherMail {
        /** In one transaction, the relay took a control and said again that this mailbox does not exist. */
        TAKEN_AND_MAILBOX_GONE,
        TAKEN,
        REFUSED,
        UNKNOWN
    }

    /** A relay that throttles or cuts the line is taken at its word this often, and the mail tried again at once. */
    private static final int QUICK_TRIES = 3;

    private final SmtpRelay relay;
    private final RelayProbe probe;
    private final RelayStatus status;
    private final RelayAcceptances acceptances;
    private final FailedSends failedSends;
    private final Suppressions suppressions;
    private final Clock clock;
    private final Senders senders;
    private final OutcomeCounts counts;

    FailureTriage(
            SmtpRelay relay,
            RelayProbe probe,
            RelayStatus status,
            RelayAcceptances acceptances,
            FailedSends failedSends,
            Suppressions suppressions,
            Clock clock,
            Senders senders,
            OutcomeCounts counts) {
        this.counts = counts;
        this.senders = senders;
        this.relay = relay;
        this.probe = probe;
        this.status = status;
        this.acceptances = acceptances;
        this.failedSends = failedSends;
        this.suppressions = suppressions;
        this.clock = clock;
    }

    Uni<Verdict> judge(Failure failure) {
        RelayReply reply = failure.reply();
        if (reply.step() == SmtpStep.SENDER && reply.meaning() != Meaning.TRY_AGAIN && senders.areSeveral()) {
            return senderRefused(failure);
        }
        if (!reply.dependsOnMail()) {
            status.reportOutage(reply);
            return Uni.createFrom().item(new Verdict(new RelayAnswer(Kind.UNAVAILABLE, reply.detail(), 0), true));
        }
        return retrying(() -> failedSends.of(failure.mail().key()))
                .chain(earlier -> retrying(() -> otherMail(failure, earlier)).chain(others -> {
                    FailedSend record = withFailure(earlier, reply);
                    Kind kind = kind(failure, record, others);
                    report(failure, record, kind);
                    boolean slowDown = others != OtherMail.TAKEN
                            && (kind == Kind.UNAVAILABLE || (kind == Kind.FAILING && status.needsPauses()));
                    return retrying(() -> store(failure, record, kind))
                            .replaceWith(
                                    new Verdict(new RelayAnswer(kind, reply.detail(), record.failures()), slowDown));
                }));
    }

    /** One publication's mail waits, and uses up no attempts. The others' goes on at full speed. */
    private Uni<Verdict> senderRefused(Failure failure) {
        RelayReply reply = failure.reply();
        return retrying(() -> failedSends.of(failure.mail().key()))
                .map(earlier -> withFailure(earlier, reply))
                .call(record -> retrying(() -> store(failure, record, Kind.FAILING)))
                .call(() -> retrying(() -> status.reportSender(failure.mail().publication(), reply)))
                .map(record -> new Verdict(new RelayAnswer(Kind.FAILING, reply.detail(), record.failures()), false));
    }

    private Uni<OtherMail> otherMail(Failure failure, Optional<FailedSend> earlier) {
        RelayReply reply = failure.reply();
        if (reply.step() == SmtpStep.CONTENT) {
            return takenSince(earlier);
        }
        if (reply.meaning() != Meaning.NO_MAILBOX
                && reply.meaning() != Meaning.TIMED_OUT
                && wasTakenMeanwhile(failure)) {
            return Uni.createFrom().item(OtherMail.TAKEN);
        }
        EmailAddress to = failure.mail().to();
        return probe.tryControls().chain(controls -> {
            Optional<EmailAddress> accepted = controls.accepted();
            if (accepted.isPresent()) {
                status.passed(SmtpStep.RECIPIENT);
                return reply.meaning() == Meaning.NO_MAILBOX
                        ? askAgain(accepted.get(), to)
                        : Uni.createFrom().item(OtherMail.TAKEN);
            }
            controls.trials().forEach(trial -> status.failed(trial.control(), SmtpStep.RECIPIENT));
            return controls.trials().stream().anyMatch(trial -> !trial.control().equals(to))
                    ? Uni.createFrom().item(OtherMail.REFUSED)
                    : takenSince(earlier);
        });
    }

    /** The refusal may have been the last of an outage, or have come from one broken server among several. */
    private Uni<OtherMail> askAgain(EmailAddress control, EmailAddress to) {
        SmtpTransaction both = new SmtpTransaction(List.of(control, to));
        return relay.offer(both).map(reply -> {
            if (both.recipientsNamed() < 2) {
                return OtherMail.UNKNOWN;
            }
            return reply.meaning() == Meaning.NO_MAILBOX ? OtherMail.TAKEN_AND_MAILBOX_GONE : OtherMail.TAKEN;
        });
    }

    /** Without a probe, the evidence is a mail that went between two failures of this one. */
    private Uni<OtherMail> takenSince(Optional<FailedSend> earlier) {
        return acceptances
                .lastBegan()
                .invoke(status::workedAt)
                .map(last ->
                        earlier.filter(it -> last.isAfter(it.at())).isPresent() ? OtherMail.TAKEN : OtherMail.UNKNOWN);
    }

    private boolean wasTakenMeanwhile(Failure failure) {
        return status.acceptedCount() > failure.acceptedBefore();
    }

    private Kind kind(Failure failure, FailedSend record, OtherMail others) {
        RelayReply reply = failure.reply();
        boolean othersTaken = others == OtherMail.TAKEN || others == OtherMail.TAKEN_AND_MAILBOX_GONE;
        boolean singledOut = othersTaken || (others == OtherMail.UNKNOWN && failure.refusedBefore());
        if (!singledOut) {
            status.failed(failure.mail().to(), reply.step());
        }
        boolean relayFails = others == OtherMail.REFUSED || status.failsEverybody();
        boolean own = !relayFails && (singledOut || reply.meaning() == Meaning.ABOUT_MAIL);
        if (reply.delivered()) {
            if (CopyLimit.isReached(record, own)) {
                return Kind.COPIES_USED_UP;
            }
            return own ? Kind.REFUSED : Kind.FAILING;
        }
        if (reply.meaning() == Meaning.TRY_AGAIN) {
            return own && record.failures() > QUICK_TRIES ? Kind.REFUSED : Kind.UNAVAILABLE;
        }
        if (own) {
            return others == OtherMail.TAKEN_AND_MAILBOX_GONE ? Kind.BAD_ADDRESS : Kind.REFUSED;
        }
        return relayFails || reply.meaning() == Meaning.TIMED_OUT ? Kind.FAILING : Kind.UNDECIDED;
    }

    private void report(Failure failure, FailedSend record, Kind kind) {
        RelayReply reply = failure.reply();
        boolean mayBeTheRelay = kind == Kind.FAILING
                || (kind == Kind.UNDECIDED && !reply.namesMailbox())
                || (kind == Kind.UNAVAILABLE && record.failures() >= QUICK_TRIES);
        if (!mayBeTheRelay || (wasTakenMeanwhile(failure) && !status.failsEverybody())) {
            return;
        }
        if (status.failsEverybody()) {
            status.reportOutage(reply);
        } else {
            status.reportDoubt(reply.step(), reply.detail());
        }
    }

    private Uni<Void> store(Failure failure, FailedSend record, Kind kind) {
        OutgoingMail mail = failure.mail();
        return switch (kind) {
            case BAD_ADDRESS ->
                suppressions
                        .addBounce(mail.to(), failure.reply().detail())
                        .invoke(() -> counts.count(OutcomeCounts.Kind.BOUNCE));
            // A replay of its dead letter starts anew.
            case COPIES_USED_UP -> failedSends.forget(mail.key());
            default -> failedSends.put(mail.key(), record);
        };
    }

    private FailedSend withFailure(Optional<FailedSend> earlier, RelayReply reply) {
        return new FailedSend(
                earlier.map(FailedSend::failures).orElse(0) + 1,
                earlier.map(FailedSend::copies).orElse(0) + (reply.delivered() ? 1 : 0),
                reply.meaning() == Meaning.TIMED_OUT,
                clock.instant());
    }

    private static <T> Uni<T> retrying(Supplier<Uni<T>> step) {
        return RetryPolicy.STANDARD.with(step);
    }
}
