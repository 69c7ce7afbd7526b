package dev.tipoff.notifier.consume;

import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.delivery.channel.webhook.WebhookSettings;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.records.DeliveryTask;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Works off the webhooks' own queues, so that no mail waits for a call. */
@Singleton
public class WebhookConsumers {

    private final TaskConsumer.Queues queues;
    private final TaskConsumer tasks;
    private final KafkaPublisher publisher;
    private final Clock clock;
    private final WebhookLimiter limiter;
    private final int inFlight;

    WebhookConsumers(
            @Channel("webhooks") Multi<Message<byte[]>> calls,
            @Channel("webhooks-bulk") Multi<Message<byte[]>> bulk,
            @Channel("webhook-retry-short") Multi<Message<byte[]>> shortRetries,
            @Channel("webhook-retry-medium") Multi<Message<byte[]>> mediumRetries,
            @Channel("webhook-retry-long") Multi<Message<byte[]>> longRetries,
            TaskConsumer tasks,
            KafkaPublisher publisher,
            Clock clock,
            WebhookSettings settings) {
        this.queues = new TaskConsumer.Queues(calls, bulk, shortRetries, mediumRetries, longRetries);
        this.tasks = tasks;
        this.publisher = publisher;
        this.clock = clock;
        this.limiter = new WebhookLimiter(settings.connections(), clock);
        this.inFlight = settings.inFlight();
    }

    public void start() {
        tasks.start("webhooks", "webhook-retry", queues, inFlight, this::run);
    }

    private Uni<Void> run(DeliveryTask task, int refusals) {
        return limiter.with(
                task.destination(),
                () -> tasks.deliver(task, refusals),
                wait -> RetryPolicy.STANDARD.with(
                        () -> publisher.retry(task, clock.instant().plus(wait), refusals)));
    }
}
