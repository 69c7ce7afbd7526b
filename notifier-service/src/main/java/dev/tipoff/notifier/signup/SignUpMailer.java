package dev.tipoff.notifier.signup;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.InFlightWork;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.delivery.channel.mail.MailFilter;
import dev.tipoff.delivery.channel.mail.MailSender;
import dev.tipoff.delivery.channel.mail.OutgoingMail;
import dev.tipoff.delivery.channel.mail.RelayAnswer;
import dev.tipoff.delivery.pipeline.SendGuard;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/**
 * Sends mail that a reader is waiting for, after the request has been answered. It is held in memory alone: it is of no use after
 * half an hour, and whoever misses it asks again.
 */
@Singleton
class SignUpMailer {

    private static final Logger LOG = Logger.getLogger(SignUpMailer.class);
    private static final int MOST_WAITING = 1000;
    private static final Duration WORTH_SENDING = Duration.ofMinutes(30);
    private static final RetryPolicy RETRIES =
            RetryPolicy.times(Integer.MAX_VALUE, new Backoff(Duration.ofSeconds(2), Duration.ofMinutes(3)));

    private final Semaphore room = new Semaphore(MOST_WAITING);
    private final InFlightWork work = new InFlightWork();
    private final MailFilter filter;
    private final SendGuard guard;
    private final MailSender sender;
    private final Clock clock;
    private final MeterRegistry metrics;

    SignUpMailer(MailFilter filter, SendGuard guard, MailSender sender, Clock clock, MeterRegistry metrics) {
        this.filter = filter;
        this.guard = guard;
        this.sender = sender;
        this.clock = clock;
        this.metrics = metrics;
    }

    /** @param write must be safe to repeat, and is not called for an address that gets no mail */
    void later(EmailAddress to, Supplier<Uni<List<OutgoingMail>>> write) {
        if (!room.tryAcquire()) {
            throw Outage.of(sender.name(), MOST_WAITING + " requested mails are waiting for it");
        }
        Instant deadline = clock.instant().plus(WORTH_SENDING);
        work.run(() -> RetryPolicy.STANDARD.with(() -> filter.check(to)
                        .chain(barred -> barred.isEmpty()
                                ? write.get()
                                : Uni.createFrom().item(List.<OutgoingMail>of()).invoke(() -> count("held")))))
                .chain(mails -> Each.run(mails, 1, mail -> send(mail, deadline)))
                .onTermination()
                .invoke(() -> room.release())
                .subscribe()
                .with(done -> {}, failure -> {
                    count("failed");
                    LOG.error("A mail that a reader asked for was not sent", failure);
                });
    }

    void finish(@Observes ShutdownEvent event) {
        work.finish();
    }

    private Uni<Void> send(OutgoingMail mail, Instant deadline) {
        return RETRIES.repeatWhile(
                        answer -> !answer.isFinal() && clock.instant().isBefore(deadline),
                        () -> work.run(() -> sendOnce(mail)))
                .invoke(this::count)
                .replaceWithVoid();
    }

    private Uni<RelayAnswer> sendOnce(OutgoingMail mail) {
        return guard.pass()
                .chain(sender::awaitTurn)
                .chain(turn -> sender.send(mail).eventually(turn::end));
    }

    private void count(RelayAnswer answer) {
        if (answer.kind() == RelayAnswer.Kind.ACCEPTED) {
            count("sent");
        } else {
            count("failed");
            LOG.infof("A mail that a reader asked for was given up: %s", answer.detail());
        }
    }

    private void count(String status) {
        metrics.counter("tipoff.requested.mails", "status", status).increment();
    }
}
