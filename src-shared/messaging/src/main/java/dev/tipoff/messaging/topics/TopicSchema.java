package dev.tipoff.messaging.topics;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.Each;
import dev.tipoff.messaging.state.OffsetCheckpoints;
import dev.tipoff.messaging.state.TopicRegistry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.jboss.logging.Logger;

/** Makes Kafka ready for a service. Any number of processes may do so at once. */
@Singleton
public class TopicSchema {

    /** No topic of ours keeps a record longer than this, save a window's until it is drained. The ledger must. */
    public static final Duration LONGEST_RETENTION = Duration.ofDays(30);

    private static final Logger LOG = Logger.getLogger(TopicSchema.class);

    private final KafkaCluster kafka;
    private final Topics topics;
    private final TopicCreator creator;
    private final TopicRegistry registry;
    private final OffsetCheckpoints checkpoints;
    private final Map<String, Uuid> installed = new ConcurrentHashMap<>();

    TopicSchema(
            KafkaCluster kafka,
            Topics topics,
            TopicCreator creator,
            TopicRegistry registry,
            OffsetCheckpoints checkpoints) {
        this.kafka = kafka;
        this.topics = topics;
        this.creator = creator;
        this.registry = registry;
        this.checkpoints = checkpoints;
    }

    /**
     * The marker is created strictly before our own {@code news}, so a listing that shows {@code news} without it shows
     * somebody else's topic, whose archive must not be mailed.
     */
    public Uni<Void> install() {
        return kafka.topicIds()
                .call(() -> creator.require(creator.installState()))
                .call(existing -> existing.containsKey(topics.newsStartMarker())
                        ? Uni.createFrom().voidItem()
                        : checkpoints.settleStartOfNews(existing.containsKey(topics.news())))
                .call(() -> creator.require(creator.newsStartMarker()))
                .chain(this::withStandingTopics)
                .call(registry::registerAll)
                .call(checkpoints::resume)
                .call(this::warnOfAutoCreation)
                .invoke(installed::putAll)
                .replaceWithVoid();
    }

    /** The topics' ids as {@link #install()} left them, and none before it has run. */
    public Map<String, Uuid> installedIds() {
        return Map.copyOf(installed);
    }

    private Uni<Map<String, Uuid>> withStandingTopics(Map<String, Uuid> existing) {
        Map<String, Uuid> ids = new ConcurrentHashMap<>(existing);
        return Each.run(
                        Stream.concat(Stream.of(creator.installState()), creator.standing().stream())
                                .filter(topic -> !existing.containsKey(topic.name()))
                                .toList(),
                        8,
                        topic -> creator.require(topic)
                                .invoke(id -> ids.put(topic.name(), id))
                                .replaceWithVoid())
                .replaceWith(ids);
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
