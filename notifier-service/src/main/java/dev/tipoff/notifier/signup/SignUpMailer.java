package dev.tipoff.notifier.signup;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.AbandonedOnShutdown;
import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.delivery.channel.mail.MailFilter;
import dev.tipoff.delivery.channel.mail.MailSender;
import dev.tipoff.delivery.channel.mail.RelayAnswer;
import dev.tipoff.delivery.pipeline.SendGuard;
import dev.tipoff.messaging.consume.RecordConsumer;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.records.RecordJson;
import dev.tipoff.messaging.records.SignUpRequest;
import dev.tipoff.messaging.topics.TopicCreator;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Works off the requests that {@link SignUps} has queued. None becomes a dead letter, which would keep its address for a
 * month: one that cannot be sent in a few hours is given up, and whoever misses it asks again.
 */
@Singleton
public class SignUpMailer {

    private static final Logger LOG = Logger.getLogger(SignUpMailer.class);
    private static final int IN_FLIGHT = 64;
    private static final Duration WORTH_SENDING = TopicCreator.SIGN_UP_RETENTION;
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(3);
    private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(2), LONGEST_PAUSE);

    /** Each retry rests in memory, and one that finds no room waits for those that do. */
    private static final int RETRIES_IN_FLIGHT = 1000;

    private final Multi<Message<byte[]>> requests;
    private final Multi<Message<byte[]>> retries;
    private final RecordConsumer consumer;
    private final KafkaPublisher publisher;
    private final SignUpMails mails;
    private final MailFilter filter;
    private final SendGuard guard;
    private final MailSender sender;
    private final Clock clock;
    private final MeterRegistry metrics;

    SignUpMailer(
            @Channel("sign-ups") Multi<Message<byte[]>> requests,
            @Channel("sign-up-retries") Multi<Message<byte[]>> retries,
            RecordConsumer consumer,
            KafkaPublisher publisher,
            SignUpMails mails,
            MailFilter filter,
            SendGuard guard,
            MailSender sender,
            Clock clock,
            MeterRegistry metrics) {
        this.requests = requests;
        this.retries = retries;
        this.consumer = consumer;
        this.publisher = publisher;
        this.mails = mails;
        this.filter = filter;
        this.guard = guard;
        this.sender = sender;
        this.clock = clock;
        this.metrics = metrics;
    }

    public void start() {
        consumer.start("sign-ups", requests, IN_FLIGHT, this::handle);
        consumer.start("sign-ups", retries, RETRIES_IN_FLIGHT, this::rest, this::handle);
    }

    private Duration rest(ConsumerRecord<String, byte[]> record) {
        return parse(record)
                .map(request ->
                        Collections.min(List.of(Duration.between(clock.instant(), request.due()), LONGEST_PAUSE)))
                .orElse(Duration.ZERO);
    }

    private Uni<Void> handle(ConsumerRecord<String, byte[]> record) {
        return parse(record)
                .map(request -> guard.pass()
                        .chain(() -> answer(request))
                        .onFailure(failure -> !(failure instanceof AbandonedOnShutdown))
                        .recoverWithUni(failure -> later(request, request.subscriberId(), failure.toString())))
                .orElseGet(() -> giveUp("its record cannot be read"));
    }

    private Uni<Void> answer(SignUpRequest request) {
        if (isTooOld(request, clock.instant())) {
            return giveUp("it has waited for " + WORTH_SENDING.toHours() + " hours");
        }
        EmailAddress to = EmailAddress.parse(request.email());
        return RetryPolicy.STANDARD
                .with(() -> filter.check(to)
                        .chain(barred -> barred.isEmpty()
                                ? mails.write(to, request)
                                : Uni.createFrom()
                                        .item(Optional.<SignUpMails.Written>empty())
                                        .invoke(() -> count("held"))))
                .chain(written -> written.map(mail -> send(request, mail))
                        .orElse(Uni.createFrom().voidItem()));
    }

    private Uni<Void> send(SignUpRequest request, SignUpMails.Written written) {
        return guard.pass()
                .chain(() -> sender.awaitTurn("sign-ups"))
                .chain(turn -> sender.send(written.mail()).eventually(turn::end))
                .chain(answer -> {
                    if (answer.kind() == RelayAnswer.Kind.ACCEPTED) {
                        count("sent");
                        return Uni.createFrom().voidItem();
                    }
                    return answer.isFinal()
                            ? giveUp(answer.detail())
                            : later(request, written.subscriberId(), answer.detail());
                });
    }

    private Uni<Void> later(SignUpRequest request, @Nullable String subscriberId, String cause) {
        Instant due = clock.instant().plus(BACKOFF.after(request.tries() + 1));
        return isTooOld(request, due)
                ? giveUp(cause)
                : RetryPolicy.STANDARD.with(() -> publisher.signUp(request.again(subscriberId, due)));
    }

    private static boolean isTooOld(SignUpRequest request, Instant at) {
        return request.askedAt().plus(WORTH_SENDING).isBefore(at);
    }

    private static Optional<SignUpRequest> parse(ConsumerRecord<String, byte[]> record) {
        try {
            return Optional.of(RecordJson.read(record.value(), SignUpRequest.class));
        } catch (BadInput unreadable) {
            return Optional.empty();
        }
    }

    private Uni<Void> giveUp(String cause) {
        count("failed");
        LOG.warnf("A mail that a reader asked for was given up: %s", cause);
        return Uni.createFrom().voidItem();
    }

    private void count(String status) {
        metrics.counter("tipoff.requested.mails", "status", status).increment();
    }
}
