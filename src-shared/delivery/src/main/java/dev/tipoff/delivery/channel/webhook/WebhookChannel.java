package dev.tipoff.delivery.channel.webhook;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.alert.WebhookFormat;
import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.delivery.alerts.AlertUpdates;
import dev.tipoff.delivery.channel.CallBody;
import dev.tipoff.delivery.channel.Channel;
import dev.tipoff.delivery.channel.MessageWriter;
import dev.tipoff.delivery.channel.OutgoingMessage;
import dev.tipoff.delivery.channel.Recipient;
import dev.tipoff.delivery.channel.SendResult;
import dev.tipoff.delivery.channel.Turn;
import dev.tipoff.messaging.records.DeliveryTask;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeCounts;
import dev.tipoff.store.ledger.LedgerEntry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Webhooks: addressed by the alert's URL, written in its format, and sent as a signed call. The alerts of one call all have the same URL. */
@Singleton
class WebhookChannel implements Channel, MessageWriter {

    private final WebhookClient client;
    private final AlertUpdates updates;
    private final CallWriter writer;
    private final WebhookRates rates;
    private final Prefix prefix;
    private final OutcomeCounts counts;
    private final Duration timeout;

    WebhookChannel(
            WebhookClient client,
            AlertUpdates updates,
            CallWriter writer,
            WebhookRates rates,
            Prefix prefix,
            OutcomeCounts counts,
            WebhookSettings settings) {
        this.client = client;
        this.updates = updates;
        this.writer = writer;
        this.rates = rates;
        this.prefix = prefix;
        this.counts = counts;
        this.timeout = settings.timeout();
    }

    @Override
    public Destination.Kind kind() {
        return Destination.Kind.WEBHOOK;
    }

    /** Each alert carries its own URL, so there is nothing to look up. */
    @Override
    public Uni<Recipient> address(String subscriberId) {
        return Uni.createFrom().item(new Recipient.Reachable(this));
    }

    @Override
    public boolean hasBurstLimit() {
        return false;
    }

    /** A slow receiver would hold up the drain's mail. */
    @Override
    public boolean isSentByDrains() {
        return false;
    }

    @Override
    public void countSent(DeliveryTask task, Instant at) {
        counts.count(OutcomeCounts.Kind.WEBHOOK);
    }

    @Override
    public Uni<OutgoingMessage> immediate(LedgerEntry entry, Excerpt excerpt, List<Alert> alerts) {
        WebhookFormat format = CallWriter.formatOf(alerts);
        return writer.immediate(format, excerpt, alerts).map(body -> new Call(alerts.get(0), entry, format, body));
    }

    @Override
    public Uni<OutgoingMessage> digest(DigestPlan plan, Map<String, Excerpt> excerpts, Map<String, Alert> alerts) {
        List<Alert> sources = plan.alertIds().stream().map(alerts::get).toList();
        WebhookFormat format = CallWriter.formatOf(sources);
        return writer.digest(format, plan, excerpts, alerts)
                .map(body -> new Call(sources.get(0), LedgerEntry.of(plan.window()), format, body));
    }

    private final class Call implements OutgoingMessage {
        private final Alert source;
        private final WebhookUrl url;
        private final LedgerEntry entry;
        private final WebhookFormat format;
        private final CallBody body;

        Call(Alert source, LedgerEntry entry, WebhookFormat format, CallBody body) {
            this.source = source;
            this.url = requireNonNull(source.webhookUrl());
            this.entry = entry;
            this.format = format;
            this.body = body;
        }

        @Override
        public int size() {
            return body.bytes().length;
        }

        @Override
        public double fill() {
            return body.fill();
        }

        @Override
        public Duration timeout() {
            return timeout;
        }

        @Override
        public Uni<Optional<Instant>> reserveSend() {
            return rates.reserve(url, format);
        }

        /** Its consumer has waited for the webhook's turn already, before the checks. */
        @Override
        public Uni<Turn> awaitTurn() {
            return Uni.createFrom().item(Turn.FREE);
        }

        @Override
        public Uni<SendResult> send() {
            String id = "msg_"
                    + Sha256.key(
                            prefix.value(),
                            source.subscriberId(),
                            source.destination().key(),
                            entry.key());
            return client.post(url, id, body)
                    .chain(answer -> rates.result(url, format, answer))
                    .call(result -> result.outcome() == Outcome.WEBHOOK_GONE
                            ? stop(source)
                            : Uni.createFrom().voidItem());
        }
    }

    /** Unsubscribes all of the subscriber's alerts that have this webhook. */
    private Uni<Void> stop(Alert source) {
        return RetryPolicy.STANDARD
                .with(() -> updates.unsubscribe(
                        source.subscriberId(),
                        alert -> alert.isActive() && alert.destination().equals(source.destination()),
                        "by the webhook's answer 410"))
                .replaceWithVoid();
    }
}
