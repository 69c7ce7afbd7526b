package dev.tipoff.messaging.backlog;

import dev.tipoff.core.flow.Pause;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.Topics;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** This install's window topics, and no other's. Their progress is the committed offsets of one consumer group. */
@Singleton
public class WindowTopics {

    /** How long a broker may go on listing a topic after the controller has removed it. */
    private static final Duration SETTLING = Duration.ofMillis(200);

    private final KafkaCluster kafka;
    private final Topics topics;
    private final Offsets offsets;

    WindowTopics(KafkaCluster kafka, Topics topics, Offsets offsets) {
        this.kafka = kafka;
        this.topics = topics;
        this.offsets = offsets;
    }

    /** The backlogs of the windows that exist and are wanted, oldest first. */
    public Uni<List<Backlog>> backlogs(Predicate<Window> wanted) {
        return names(wanted)
                .chain(names -> measure(names)
                        // A topic that a sweep has just removed can still be listed, and asking for its offsets then
                        // fails or times out.
                        .onFailure()
                        .recoverWithUni(failure -> Pause.of(SETTLING)
                                .chain(() -> names(wanted))
                                .chain(now -> now.containsAll(names)
                                        ? Uni.createFrom().failure(failure)
                                        : backlogs(wanted))));
    }

    public Uni<Void> commit(Backlog.Span drained) {
        return kafka.ask(admin -> admin.alterConsumerGroupOffsets(
                        topics.drainGroup(), Map.of(drained.partition(), new OffsetAndMetadata(drained.to())))
                .all());
    }

    public Uni<Void> delete(Backlog spent) {
        return kafka.ask(admin -> admin.deleteTopics(List.of(spent.topic())).all())
                .onFailure(UnknownTopicOrPartitionException.class)
                .recoverWithNull()
                .chain(() -> Pause.of(SETTLING));
    }

    private Uni<List<String>> names(Predicate<Window> wanted) {
        return kafka.ask(admin -> admin.listTopics().names())
                .map(all -> all.stream()
                        .filter(name -> topics.windowOf(name).filter(wanted).isPresent())
                        .toList());
    }

    private Uni<List<Backlog>> measure(List<String> names) {
        if (names.isEmpty()) {
            return Uni.createFrom().item(List.of());
        }
        return offsets.uncommitted(topics.drainGroup(), names).map(spans -> byTopic(spans.stream()));
    }

    private List<Backlog> byTopic(Stream<Backlog.Span> spans) {
        return spans.collect(Collectors.groupingBy(span -> span.partition().topic())).entrySet().stream()
                .map(topic -> new Backlog(
                        topic.getKey(), topics.windowOf(topic.getKey()).orElseThrow(), topic.getValue()))
                .sorted(Comparator.comparing(
                                (Backlog backlog) -> backlog.window().end())
                        .thenComparing(Backlog::topic))
                .toList();
    }
}
