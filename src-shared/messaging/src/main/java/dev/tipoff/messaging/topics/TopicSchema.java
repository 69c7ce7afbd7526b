package dev.tipoff.messaging.topics;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.install.InstallSettings;
import dev.tipoff.core.schedule.Window;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.jboss.logging.Logger;

/** Creates this install's topics. Any number of processes may do so at once, and a topic that exists is left as it is. */
@Singleton
public class TopicSchema {

    /** No topic of ours keeps a record longer than this, save a window's until it is drained. The ledger must. */
    public static final Duration LONGEST_RETENTION = Duration.ofDays(30);

    static final int LARGEST_RECORD = 8 * 1024 * 1024;

    private static final Logger LOG = Logger.getLogger(TopicSchema.class);
    private static final Duration QUEUE_RETENTION = Duration.ofDays(14);

    private final KafkaCluster kafka;
    private final Topics topics;
    private final TopicSettings settings;
    private final InstallSettings install;
    private final AsyncCache<Window, Boolean> windows =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofHours(1)).buildAsync();

    TopicSchema(KafkaCluster kafka, Topics topics, TopicSettings settings, InstallSettings install) {
        this.kafka = kafka;
        this.topics = topics;
        this.settings = settings;
        this.install = install;
    }

    /**
     * The marker is created strictly before our own {@code news}, so a listing that shows {@code news} without it shows
     * somebody else's topic, whose archive must not be mailed.
     */
    public Uni<Void> install() {
        return kafka.ask(admin -> admin.listTopics().names())
                .call(existing -> existing.contains(topics.news()) && !existing.contains(topics.newsStartMarker())
                        ? skipArchive()
                        : Uni.createFrom().voidItem())
                .call(existing -> createMissing(existing, List.of(topic(topics.newsStartMarker(), 1, QUEUE_RETENTION))))
                .call(existing -> createMissing(existing, standingTopics()))
                .chain(this::warnOfAutoCreation);
    }

    /** Makes sure of a window's topic, asking Kafka once an hour for each window. */
    public Uni<Void> ensure(Window window) {
        // Each caller gets a copy, since one that gives up cancels what it was waiting for.
        return Uni.createFrom()
                .completionStage(() ->
                        windows.get(window, (key, executor) -> createFor(key)).copy())
                .replaceWithVoid();
    }

    /** Retention is unlimited, since records that had expired would look like a drained window. */
    private CompletableFuture<Boolean> createFor(Window window) {
        return create(topic(topics.of(window), settings.windowPartitions(), Duration.ofMillis(-1)))
                .replaceWith(true)
                .subscribeAsCompletionStage();
    }

    private List<NewTopic> standingTopics() {
        List<NewTopic> all = new ArrayList<>();
        List<String> queues = new ArrayList<>(List.of(topics.news(), topics.seen()));
        for (DeliveryQueue queue : DeliveryQueue.values()) {
            queues.add(topics.immediate(queue));
            Stream.of(RetryTier.values()).forEach(tier -> queues.add(topics.retry(queue, tier)));
        }
        queues.forEach(queue -> all.add(topic(queue, settings.partitions(), QUEUE_RETENTION)));
        all.add(topic(topics.newsDeadLetter(), 1, LONGEST_RETENTION));
        all.add(topic(topics.seenDeadLetter(), 1, LONGEST_RETENTION));
        all.add(topic(topics.deliveryDeadLetter(), 1, LONGEST_RETENTION));
        all.add(compacted(topic(topics.installState(), 1, Duration.ofMillis(-1))));
        return all;
    }

    private static NewTopic compacted(NewTopic topic) {
        Map<String, String> configs = new HashMap<>(topic.configs());
        configs.put(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
        return topic.configs(configs);
    }

    private NewTopic topic(String name, int partitions, Duration retention) {
        return new NewTopic(name, partitions, (short) install.replicationFactor())
                .configs(Map.of(
                        TopicConfig.CLEANUP_POLICY_CONFIG,
                        TopicConfig.CLEANUP_POLICY_DELETE,
                        TopicConfig.RETENTION_MS_CONFIG,
                        Long.toString(retention.toMillis()),
                        TopicConfig.RETENTION_BYTES_CONFIG,
                        "-1",
                        TopicConfig.SEGMENT_MS_CONFIG,
                        Long.toString(Duration.ofDays(1).toMillis()),
                        TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
                        Integer.toString(LARGEST_RECORD),
                        TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG,
                        install.replicationFactor() >= 3 ? "2" : "1"));
    }

    private Uni<Void> createMissing(Set<String> existing, List<NewTopic> wanted) {
        return Each.run(
                wanted.stream()
                        .filter(topic -> !existing.contains(topic.name()))
                        .toList(),
                8,
                this::create);
    }

    private Uni<Void> create(NewTopic topic) {
        return kafka.ask(admin -> admin.createTopics(List.of(topic)).all())
                .onFailure(TopicExistsException.class)
                .recoverWithNull()
                .onFailure(InvalidReplicationFactorException.class)
                .transform(tooFew -> Outage.of(
                        kafka.name(),
                        "it has fewer brokers than tipoff.replication-factor (" + install.replicationFactor() + ")"));
    }

    private Uni<Void> skipArchive() {
        String group = topics.newsGroup();
        return kafka.ask(admin -> admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                .chain(committed -> committed.isEmpty()
                        ? commitEnds(group)
                        : Uni.createFrom().voidItem())
                // The group has members, so another process has settled the start since we looked.
                .onFailure(UnknownMemberIdException.class)
                .recoverWithNull();
    }

    private Uni<Void> commitEnds(String group) {
        String news = topics.news();
        return kafka.ask(admin -> admin.describeTopics(List.of(news)).allTopicNames())
                .map(found -> requireNonNull(found.get(news)).partitions().stream()
                        .collect(Collectors.toMap(
                                info -> new TopicPartition(news, info.partition()), info -> OffsetSpec.latest())))
                .chain(latest -> kafka.ask(admin -> admin.listOffsets(latest).all()))
                .map(ends -> ends.entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                end -> new OffsetAndMetadata(end.getValue().offset()))))
                .chain(start -> kafka.ask(
                        admin -> admin.alterConsumerGroupOffsets(group, start).all()))
                .invoke(() -> LOG.infof("The topic %s existed already. Only what comes from now on is read.", news));
    }

    private Uni<Void> warnOfAutoCreation() {
        return kafka.ask(admin -> admin.describeCluster().controller())
                .map(node -> new ConfigResource(ConfigResource.Type.BROKER, node.idString()))
                .chain(node -> kafka.ask(admin -> requireNonNull(
                        admin.describeConfigs(List.of(node)).values().get(node))))
                .invoke(config -> {
                    if (Boolean.parseBoolean(
                            config.get("auto.create.topics.enable").value())) {
                        LOG.warnf(
                                "%s has auto.create.topics.enable on. Switch it off: a window topic that the broker"
                                        + " creates gets its default retention, and can lose matches.",
                                kafka.name());
                    }
                })
                .replaceWithVoid()
                // Reading a broker's settings takes a right that we can do without.
                .onFailure()
                .recoverWithNull();
    }
}
