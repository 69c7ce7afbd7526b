package dev.tipoff.system.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.system.install.Kafka;
import dev.tipoff.system.install.Subscription;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** An install's topics, their records at their offsets, and what its groups have committed. */
final class KafkaSnapshot implements AutoCloseable {
    record SavedTopic(String name, String id, int partitions) {}

    record SavedRecord(
            String topic,
            int partition,
            long timestamp,
            @Nullable String key,
            @Nullable String value,
            Map<String, String> headers) {
        static SavedRecord of(ConsumerRecord<String, String> record) {
            Map<String, String> headers = new TreeMap<>();
            record.headers().forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
            return new SavedRecord(
                    record.topic(), record.partition(), record.timestamp(), record.key(), record.value(), headers);
        }

        ProducerRecord<String, String> again() {
            ProducerRecord<String, String> record = new ProducerRecord<>(topic, partition, timestamp, key, value);
            headers.forEach((name, text) -> record.headers().add(name, text.getBytes(UTF_8)));
            return record;
        }
    }

    record SavedOffset(String group, String topic, int partition, long offset) {}

    private final FixtureFolder folder;
    private final Kafka kafka;
    private final Admin admin;

    KafkaSnapshot(FixtureFolder folder, Kafka kafka, String address) {
        this.folder = folder;
        this.kafka = kafka;
        this.admin = Admin.create(Map.of("bootstrap.servers", address));
    }

    void save() throws Exception {
        List<SavedTopic> topics = new ArrayList<>();
        List<SavedRecord> records = new ArrayList<>();
        for (String name : kafka.topics()) {
            TopicDescription topic = admin.describeTopics(List.of(FixtureFolder.PREFIX + name))
                    .allTopicNames()
                    .get()
                    .get(FixtureFolder.PREFIX + name);
            topics.add(new SavedTopic(
                    topic.name(), topic.topicId().toString(), topic.partitions().size()));
            kafka.read(name, record -> records.add(SavedRecord.of(record)));
        }
        List<SavedOffset> offsets = new ArrayList<>();
        for (String group : admin.listGroups().all().get().stream()
                .map(GroupListing::groupId)
                .filter(id -> id.startsWith(FixtureFolder.PREFIX))
                .sorted()
                .toList()) {
            admin.listConsumerGroupOffsets(group)
                    .partitionsToOffsetAndMetadata()
                    .get()
                    .forEach((place, at) ->
                            offsets.add(new SavedOffset(group, place.topic(), place.partition(), at.offset())));
        }
        folder.write("kafka-topics", topics);
        folder.write("kafka-records", records);
        folder.write("kafka-offsets", offsets);
    }

    /** Gives each topic's new id by its old one, since the broker chooses them. */
    Map<String, String> restore() throws Exception {
        Map<String, String> ids = new HashMap<>();
        for (SavedTopic topic : folder.read("kafka-topics", SavedTopic.class)) {
            // The records keep their timestamps, and would expire by them.
            NewTopic kept =
                    new NewTopic(topic.name(), topic.partitions(), (short) 1).configs(Map.of("retention.ms", "-1"));
            ids.put(
                    topic.id(),
                    admin.createTopics(List.of(kept))
                            .topicId(topic.name())
                            .get()
                            .toString());
        }
        produce(record -> true);
        for (SavedOffset saved : folder.read("kafka-offsets", SavedOffset.class)) {
            Subscription reader =
                    new Subscription(saved.group().substring(FixtureFolder.PREFIX.length()), saved.topic());
            kafka.commit(reader, Map.of(new TopicPartition(saved.topic(), saved.partition()), saved.offset()));
        }
        return ids;
    }

    /** Writes saved records to the ends of their topics. */
    void produce(Predicate<SavedRecord> wanted) throws IOException {
        folder.read("kafka-records", SavedRecord.class).stream()
                .filter(wanted)
                .map(SavedRecord::again)
                .forEach(kafka::produce);
    }

    @Override
    public void close() {
        admin.close();
    }
}
