package dev.tipoff.notifier.consume;

import dev.tipoff.core.flow.FairScheduler;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.delivery.pipeline.DeliveryPipeline;
import dev.tipoff.messaging.consume.RecordConsumer;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.publish.MatchPublisher;
import dev.tipoff.messaging.records.DeliveryRecord;
import dev.tipoff.messaging.records.DeliveryTask;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.messaging.records.RecordJson;
import dev.tipoff.messaging.records.Retry;
import dev.tipoff.messaging.topics.RetryTier;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Takes tasks from a queue, from its bulk topic and from its retry tiers, each when it is due, and passes them to the pipeline. */
@Singleton
public class TaskConsumer {
    public record Queues(
            Multi<Message<byte[]>> fresh,
            Multi<Message<byte[]>> bulk,
            Multi<Message<byte[]>> shortRetries,
            Multi<Message<byte[]>> mediumRetries,
            Multi<Message<byte[]>> longRetries) {}

    public interface Runner {
        Uni<Void> run(DeliveryTask task, int refusals);
    }

    /** Of a topic. Their articles take turns, and a record may take 70 KB. */
    private static final int RECORDS_IN_HAND = 128;

    private final RecordConsumer consumer;
    private final DeliveryPipeline pipeline;
    private final KafkaPublisher publisher;
    private final Clock clock;
    private final MatchPublisher matches;

    TaskConsumer(
            RecordConsumer consumer,
            DeliveryPipeline pipeline,
            KafkaPublisher publisher,
            Clock clock,
            MatchPublisher matches) {
        this.matches = matches;
        this.consumer = consumer;
        this.pipeline = pipeline;
        this.publisher = publisher;
        this.clock = clock;
    }

    /** The names are those of the channels in the metrics. */
    public void start(String name, String retryName, Queues queues, int inFlight, Runner runner) {
        FairScheduler articles = new FairScheduler(inFlight);
        RecordConsumer.Handler readers = record -> takeTurns(name, record, articles, runner);
        consumer.start(name, queues.fresh(), Math.max(inFlight, RECORDS_IN_HAND), readers);
        consumer.start(name, queues.bulk(), RECORDS_IN_HAND, readers);
        Map.of(
                        RetryTier.SHORT, queues.shortRetries(),
                        RetryTier.MEDIUM, queues.mediumRetries(),
                        RetryTier.LONG, queues.longRetries())
                .forEach((tier, records) -> consumer.start(
                        retryName,
                        records,
                        inFlight,
                        record -> rest(tier, record),
                        record -> retry(RecordJson.read(record.value(), Retry.class), runner)));
    }

    public Uni<Void> deliver(DeliveryTask task, int refusals) {
        return pipeline.deliver(task, refusals).replaceWithVoid();
    }

    /** What a shutdown leaves of a batch is queued again, so that the next start does not go through the rest a second time. */
    private Uni<Void> takeTurns(
            String name, ConsumerRecord<String, byte[]> record, FairScheduler articles, Runner runner) {
        List<DeliveryTask> tasks = DeliveryRecord.unpack(record.value(), DeliveryTask.class);
        Set<DeliveryTask> done = ConcurrentHashMap.newKeySet();
        return articles.run(
                        tasks.get(0) instanceof Match match ? match.articleId() : "",
                        tasks,
                        task -> consumer.handlePart(name, record, task, () -> runner.run(task, 0))
                                .invoke(() -> done.add(task)))
                .onFailure(failure -> !done.isEmpty())
                .recoverWithUni(() -> matches.toTopic(
                        record.topic(),
                        tasks.stream()
                                .filter(task -> !done.contains(task))
                                .map(Match.class::cast)
                                .toList()));
    }

    private Duration rest(RetryTier tier, ConsumerRecord<String, byte[]> record) {
        try {
            return tier.rest(RecordJson.read(record.value(), Retry.class), clock.instant());
        } catch (BadInput unreadable) {
            // Its handler fails in the same way, which makes it a dead letter.
            return Duration.ZERO;
        }
    }

    private Uni<Void> retry(Retry retry, Runner runner) {
        return retry.due().isAfter(clock.instant())
                ? RetryPolicy.STANDARD.with(() -> publisher.retry(retry.task(), retry.due(), retry.refusals()))
                : runner.run(retry.task(), retry.refusals());
    }
}
