package dev.tipoff.notifier.web.status;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.Each;
import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.backlog.WindowTopics;
import dev.tipoff.messaging.topics.DeliveryQueue;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.RetryTier;
import dev.tipoff.messaging.topics.Topics;
import dev.tipoff.notifier.metrics.ConsumedTopics;
import dev.tipoff.notifier.metrics.ConsumedTopics.Subscription;
import io.quarkus.qute.TemplateData;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** What waits in Kafka. */
@Singleton
public class Queues {

    /**
     * @param consumers how many instances read it
     * @param batched whether a record may list many matches
     */
    @TemplateData
    public record Lag(String topic, long records, int consumers, boolean batched) {}

    /** @param tiers the records in each {@link RetryTier} */
    @TemplateData
    public record Retries(String label, List<Long> tiers) {}

    @TemplateData
    public record QueueState(List<Lag> lags, List<Retries> retries) {}

    @TemplateData
    public record Pending(String topic, String frequency, Instant end, long records) {}

    /** Each list has those that end first, and may have fewer than there are. */
    @TemplateData
    public record Windows(List<Pending> overdue, long moreOverdue, List<Pending> open, long moreOpen) {}

    private static final int WINDOWS_LISTED = 10;

    private final ConsumedTopics consumedTopics;
    private final Topics topics;
    private final KafkaCluster kafka;
    private final WindowTopics windows;

    Queues(ConsumedTopics consumedTopics, Topics topics, KafkaCluster kafka, WindowTopics windows) {
        this.consumedTopics = consumedTopics;
        this.topics = topics;
        this.kafka = kafka;
        this.windows = windows;
    }

    Uni<QueueState> standing() {
        return Each.map(consumedTopics.all(), 16, this::lag).map(all -> {
            Map<String, Lag> left = new LinkedHashMap<>();
            all.stream()
                    .sorted(Comparator.comparing((Lag lag) -> !lag.topic().equals(topics.news())))
                    .forEach(lag -> left.put(lag.topic(), lag));
            List<Retries> retries = new ArrayList<>();
            for (DeliveryQueue queue : DeliveryQueue.values()) {
                List<Long> tiers = new ArrayList<>();
                for (RetryTier tier : RetryTier.values()) {
                    tiers.add(requireNonNull(left.remove(topics.retry(queue, tier)))
                            .records());
                }
                retries.add(new Retries(queue == DeliveryQueue.MAIL ? "Mail" : "Webhooks", tiers));
            }
            return new QueueState(List.copyOf(left.values()), retries);
        });
    }

    Uni<Windows> windows(Instant now) {
        return windows.backlogs(window -> true).map(all -> {
            List<Backlog> overdue = all.stream()
                    .filter(each -> each.window().hasEnded(now) && each.lag() > 0)
                    .toList();
            List<Backlog> open =
                    all.stream().filter(each -> !each.window().hasEnded(now)).toList();
            return new Windows(
                    first(overdue), Math.max(0, overdue.size() - WINDOWS_LISTED),
                    first(open), Math.max(0, open.size() - WINDOWS_LISTED));
        });
    }

    private Uni<Lag> lag(Subscription subscription) {
        Uni<Integer> consumers = kafka.ask(admin -> admin.describeConsumerGroups(List.of(subscription.group()))
                        .all())
                .map(groups -> requireNonNull(groups.get(subscription.group()))
                        .members()
                        .size())
                .onFailure(GroupIdNotFoundException.class)
                .recoverWithItem(0);
        return Uni.combine()
                .all()
                .unis(consumedTopics.lag(subscription), consumers)
                .with((records, members) -> new Lag(
                        subscription.topic(),
                        records,
                        members,
                        Stream.of(DeliveryQueue.values())
                                .anyMatch(queue -> List.of(topics.immediate(queue), topics.bulk(queue))
                                        .contains(subscription.topic()))));
    }

    private static List<Pending> first(List<Backlog> backlogs) {
        return backlogs.stream()
                .limit(WINDOWS_LISTED)
                .map(each -> new Pending(
                        each.topic(),
                        each.window().frequency().label(),
                        each.window().end(),
                        each.lag()))
                .toList();
    }
}
