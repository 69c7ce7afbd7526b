package dev.tipoff.delivery.channel.webhook;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.delivery.alerts.AlertUpdates;
import dev.tipoff.delivery.channel.Channel;
import dev.tipoff.delivery.channel.MessageWriter;
import dev.tipoff.delivery.channel.OutgoingMessage;
import dev.tipoff.delivery.channel.Recipient;
import dev.tipoff.delivery.channel.SendResult;
import dev.tipoff.delivery.channel.Turn;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.links.MatchSpan;
import dev.tipoff.messaging.records.DeliveryTask;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.RecordJson;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeCounts;
import dev.tipoff.store.ledger.LedgerEntry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Webhooks: addressed by the alert's URL, rendered as JSON, and sent as a signed call. The alerts of one call all have the same URL. */
@Singleton
class WebhookChannel implements Channel, MessageWriter {

    private final WebhookClient client;
    private final AlertUpdates updates;
    private final Links links;
    private final Prefix prefix;
    private final OutcomeCounts counts;
    private final Clock clock;
    private final Duration timeout;

    WebhookChannel(
            WebhookClient client,
            AlertUpdates updates,
            Links links,
            Prefix prefix,
            OutcomeCounts counts,
            Clock clock,
            WebhookSettings settings) {
        this.client = client;
        this.updates = updates;
        this.links = links;
        this.prefix = prefix;
        this.counts = counts;
        this.clock = clock;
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
        WebhookPayload.Data data = new WebhookPayload.Data(
                alerts.get(0).subscriberId(),
                alerts.get(0).publication().stored(),
                Frequency.IMMEDIATE.label(),
                alerts.stream()
                        .map(alert -> WebhookPayload.Source.of(alert, 0, null))
                        .toList(),
                List.of(WebhookPayload.Listed.of(
                        excerpt, alerts.stream().map(Alert::id).toList())));
        return call(alerts.get(0), entry, new WebhookPayload("alert.match", clock.instant(), data));
    }

    @Override
    public Uni<OutgoingMessage> digest(DigestPlan plan, Map<String, Excerpt> excerpts, Map<String, Alert> alerts) {
        Window window = plan.window();
        WebhookPayload.Data data = new WebhookPayload.Data(
                plan.subscriberId(),
                plan.destination().publication().stored(),
                window.frequency().label(),
                plan.alerts().stream()
                        .map(tally -> WebhookPayload.Source.of(
                                requireNonNull(alerts.get(tally.alertId())),
                                tally.more(),
                                tally.more() == 0 ? null : links.to(MatchSpan.of(plan, tally))))
                        .toList(),
                plan.items().stream()
                        .map(item -> WebhookPayload.Listed.of(
                                requireNonNull(excerpts.get(item.articleId())), item.alertIds()))
                        .toList());
        return call(
                requireNonNull(alerts.get(plan.alertIds().get(0))),
                LedgerEntry.of(window),
                new WebhookPayload("alert.digest", window.end(), data));
    }

    private Uni<OutgoingMessage> call(Alert source, LedgerEntry entry, WebhookPayload payload) {
        String id = "msg_"
                + Sha256.key(
                        prefix.value(),
                        source.subscriberId(),
                        source.destination().key(),
                        entry.key());
        byte[] body = RecordJson.write(payload);
        return Uni.createFrom().item(new OutgoingMessage() {
            @Override
            public int size() {
                return body.length;
            }

            @Override
            public Duration timeout() {
                return timeout;
            }

            /** Its consumer has waited for the webhook's turn already, before the checks. */
            @Override
            public Uni<Turn> awaitTurn() {
                return Uni.createFrom().item(Turn.FREE);
            }

            @Override
            public Uni<SendResult> send() {
                return client.post(requireNonNull(source.webhookUrl()), id, body)
                        .call(result -> result.outcome() == Outcome.WEBHOOK_GONE
                                ? stop(source)
                                : Uni.createFrom().voidItem());
            }
        });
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
