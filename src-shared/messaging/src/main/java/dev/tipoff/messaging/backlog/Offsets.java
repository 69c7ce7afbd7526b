package dev.tipoff.messaging.backlog;

import static java.util.Objects.requireNonNull;

import dev.tipoff.messaging.topics.KafkaCluster;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** Asks Kafka which records topics hold, and which of them a group has yet to commit. */
@Singleton
public class Offsets {
    private final KafkaCluster kafka;

    Offsets(KafkaCluster kafka) {
        this.kafka = kafka;
    }

    /** Commits are read first, so that none is past the end that it is compared with. */
    public Uni<List<Backlog.Span>> uncommitted(String group, List<String> topics) {
        return committed(group)
                .chain(committed -> heldBy(topics)
                        .map(spans -> spans.stream()
                                .map(span -> after(committed.get(span.partition()), span))
                                .toList()));
    }

    public Uni<Map<TopicPartition, OffsetAndMetadata>> committed(String group) {
        return kafka.ask(admin -> admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
    }

    public Uni<List<Backlog.Span>> heldBy(List<String> topics) {
        return kafka.ask(admin -> admin.describeTopics(topics).allTopicNames()).chain(found -> held(found.values()));
    }

    /** From the oldest record of each partition to its end. */
    public Uni<List<Backlog.Span>> held(Collection<TopicDescription> topics) {
        Map<String, Uuid> ids =
                topics.stream().collect(Collectors.toMap(TopicDescription::name, TopicDescription::topicId));
        List<TopicPartition> partitions = topics.stream()
                .flatMap(topic ->
                        topic.partitions().stream().map(info -> new TopicPartition(topic.name(), info.partition())))
                .toList();
        return Uni.combine()
                .all()
                .unis(offsets(partitions, OffsetSpec.earliest()), offsets(partitions, OffsetSpec.latest()))
                .with((starts, ends) -> partitions.stream()
                        .map(partition -> new Backlog.Span(
                                partition,
                                requireNonNull(starts.get(partition)).offset(),
                                requireNonNull(ends.get(partition)).offset(),
                                requireNonNull(ids.get(partition.topic()))))
                        .toList());
    }

    private static Backlog.Span after(@Nullable OffsetAndMetadata done, Backlog.Span span) {
        return done == null ? span : span.after(done.offset());
    }

    private Uni<Map<TopicPartition, ListOffsetsResultInfo>> offsets(List<TopicPartition> partitions, OffsetSpec which) {
        return kafka.ask(admin -> admin.listOffsets(
                        partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> which)))
                .all());
    }
}
