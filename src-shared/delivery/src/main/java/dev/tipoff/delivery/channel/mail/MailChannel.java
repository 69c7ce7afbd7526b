package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.delivery.channel.Channel;
import dev.tipoff.delivery.channel.MessageWriter;
import dev.tipoff.delivery.channel.OutgoingMessage;
import dev.tipoff.delivery.channel.Recipient;
import dev.tipoff.delivery.channel.SendResult;
import dev.tipoff.delivery.channel.Turn;
import dev.tipoff.delivery.render.MailRenderer;
import dev.tipoff.messaging.records.DeliveryTask;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeCounts;
import dev.tipoff.store.ledger.LedgerEntry;
import dev.tipoff.store.subscribers.Subscriber;
import dev.tipoff.store.subscribers.Subscribers;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Mail: addressed by the subscriber's present address, rendered from templates, and sent to the SMTP relay. */
@Singleton
class MailChannel implements Channel {
    private final Subscribers subscribers;
    private final MailFilter filter;
    private final MailRenderer renderer;

    private final MailSender sender;
    private final SendRate rate;
    private final OutcomeCounts counts;
    private final Duration timeout;
    private final Timer latency;
    private final MeterRegistry metrics;

    MailChannel(
            Subscribers subscribers,
            MailFilter filter,
            MailRenderer renderer,
            MailSender sender,
            SendRate rate,
            OutcomeCounts counts,
            MailSettings settings,
            MeterRegistry metrics) {
        this.subscribers = subscribers;
        this.filter = filter;
        this.renderer = renderer;

        this.sender = sender;
        this.rate = rate;
        this.counts = counts;
        this.metrics = metrics;
        this.timeout = settings.timeout();
        this.latency = Timer.builder("tipoff.immediate.latency")
                .description("From taking an article in until the relay has its mail")
                .serviceLevelObjectives(Stream.of(100, 250, 500, 1000, 2500, 10_000, 60_000, 600_000)
                        .map(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(metrics);
    }

    @Override
    public Destination.Kind kind() {
        return Destination.Kind.MAIL;
    }

    @Override
    public Uni<Recipient> address(String subscriberId) {
        return subscribers
                .get(subscriberId)
                .chain(found -> found.isPresent()
                        ? unlessBarred(found.get())
                        : Uni.createFrom().item(new Recipient.Unknown()));
    }

    @Override
    public boolean hasBurstLimit() {
        return true;
    }

    @Override
    public boolean isSentByDrains() {
        return true;
    }

    @Override
    public void countSent(DeliveryTask task, Instant at) {
        metrics.counter(
                        "tipoff.publication.mails",
                        "publication",
                        task.destination().publication().name())
                .increment();
        if (task instanceof Match match) {
            latency.record(Duration.between(match.at(), at));
            counts.count(OutcomeCounts.Kind.IMMEDIATE_MAIL);
        } else {
            counts.count(OutcomeCounts.Kind.DIGEST_MAIL);
        }
    }

    private Uni<Recipient> unlessBarred(Subscriber subscriber) {
        return filter.check(subscriber.address())
                .map(barred -> barred.isPresent() ? barred.get() : new Recipient.Reachable(new MailWriter(subscriber)));
    }

    private final class MailWriter implements MessageWriter {
        private final Subscriber to;

        MailWriter(Subscriber to) {
            this.to = to;
        }

        @Override
        public Uni<OutgoingMessage> immediate(LedgerEntry entry, Excerpt excerpt, List<Alert> alerts) {
            return renderer.immediate(to, entry, excerpt, alerts)
                    .map(mail -> new RenderedMail(
                            mail, entry.key(), () -> Uni.createFrom().voidItem()));
        }

        @Override
        public Uni<OutgoingMessage> digest(DigestPlan plan, Map<String, Excerpt> excerpts, Map<String, Alert> alerts) {

            return renderer.digest(to, plan, excerpts, alerts)
                    .map(mail -> new RenderedMail(mail, plan.windowName(), rate::digestTurn));
        }
    }

    private final class RenderedMail implements OutgoingMessage {
        private final OutgoingMail mail;
        private final String group;
        private final Supplier<Uni<Void>> shareOfRate;

        RenderedMail(OutgoingMail mail, String group, Supplier<Uni<Void>> shareOfRate) {
            this.mail = mail;
            this.group = group;
            this.shareOfRate = shareOfRate;
        }

        @Override
        public int size() {
            return mail.encodedSize();
        }

        @Override
        public Duration timeout() {
            return timeout;
        }

        @Override
        public Uni<Turn> awaitTurn() {
            return shareOfRate.get().chain(() -> sender.awaitTurn(group));
        }

        @Override
        public Uni<Optional<Turn>> awaitRepeatTurn(Duration firstDelay) {
            return shareOfRate.get().chain(() -> sender.awaitRepeatTurn(mail, group, firstDelay));
        }

        @Override
        public Uni<SendResult> send() {
            return sender.send(mail).map(MailChannel::result);
        }

        @Override
        public Uni<SendResult> sendAfterRefusal() {
            return sender.send(mail, true).map(MailChannel::result);
        }
    }

    private static SendResult result(RelayAnswer answer) {
        String detail = answer.detail();
        return switch (answer.kind()) {
            case ACCEPTED -> SendResult.of(Outcome.SENT, detail);
            case BAD_ADDRESS -> SendResult.of(Outcome.ADDRESS_REFUSED, detail);
            case REFUSED -> SendResult.of(Outcome.RELAY_REFUSED, detail);
            case UNDECIDED -> SendResult.uncounted(Outcome.RELAY_REFUSED, detail, answer.failures());
            case FAILING -> SendResult.uncounted(Outcome.RELAY_UNAVAILABLE, detail, answer.failures());
            case UNAVAILABLE -> SendResult.of(Outcome.RELAY_UNAVAILABLE, detail);
            case COPIES_USED_UP -> SendResult.of(Outcome.RETRIES_USED_UP, detail);
        };
    }
}
