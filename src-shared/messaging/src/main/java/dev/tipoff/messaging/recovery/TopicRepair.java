package dev.tipoff.messaging.recovery;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tipoff.core.flow.BackgroundJob;
import dev.tipoff.core.flow.Each;
import dev.tipoff.messaging.publish.WindowWrites;
import dev.tipoff.messaging.state.OffsetCheckpoints;
import dev.tipoff.messaging.state.TopicRegistry;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.TopicCreator;
import dev.tipoff.messaging.topics.TopicRefused;
import dev.tipoff.messaging.topics.TopicSchema;
import dev.tipoff.messaging.topics.Topics;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;

/** Creates again, in each service, the topics that were deleted while it runs. Sends that wait for one then go on. */
@Singleton
public class TopicRepair {

    private final KafkaCluster kafka;
    private final Topics topics;
    private final TopicSchema schema;
    private final TopicCreator creator;
    private final TopicRegistry registry;
    private final WindowWrites windows;
    private final WindowRestore restore;
    private final ConsumerReset consumers;
    private final OffsetCheckpoints checkpoints;

    TopicRepair(
            KafkaCluster kafka,
            Topics topics,
            TopicSchema schema,
            TopicCreator creator,
            TopicRegistry registry,
            WindowWrites windows,
            WindowRestore restore,
            @Identifier(ConsumerReset.NAME) ConsumerReset consumers,
            OffsetCheckpoints checkpoints) {
        this.kafka = kafka;
        this.topics = topics;
        this.schema = schema;
        this.creator = creator;
        this.registry = registry;
        this.windows = windows;
        this.restore = restore;
        this.consumers = consumers;
        this.checkpoints = checkpoints;
    }

    @Scheduled(every = "3s", concurrentExecution = SKIP)
    Uni<Void> createMissing() {
        return inService(
                "Repairing topics",
                listed -> createStanding(listed)
                        .call(() -> createWindowsUnderWay(listed))
                        .call(ids -> consumers.resetWhereReplaced(schema.installedIds(), ids))
                        .chain(registry::registerAll));
    }

    /** A job of its own, since it can take long. */
    @Scheduled(every = "5s", concurrentExecution = SKIP)
    Uni<Void> restoreWindows() {
        return inService("Restoring windows", restore::run);
    }

    @Scheduled(every = "60s", concurrentExecution = SKIP)
    Uni<Void> copyOffsets() {
        return inService("Copying offsets", checkpoints::sync);
    }

    /** A sweep or a drain installs nothing, and leaves this to the services. */
    private Uni<Void> inService(String what, Function<Map<String, Uuid>, Uni<Void>> step) {
        return schema.installedIds().isEmpty()
                ? Uni.createFrom().voidItem()
                : BackgroundJob.run(what, () -> kafka.topicIds().chain(step::apply));
    }

    private Uni<Map<String, Uuid>> createStanding(Map<String, Uuid> listed) {
        Map<String, Uuid> ids = new ConcurrentHashMap<>(listed);
        return Each.run(
                        Stream.concat(Stream.of(creator.newsStartMarker()), creator.standing().stream())
                                .filter(topic -> !listed.containsKey(topic.name()))
                                .toList(),
                        1,
                        topic -> unlessRefused(creator.ensure(topic).invoke(id -> ids.put(topic.name(), id))))
                .replaceWith(ids);
    }

    private Uni<Void> createWindowsUnderWay(Map<String, Uuid> listed) {
        return Each.run(
                windows.underWay().stream()
                        .filter(window -> !listed.containsKey(topics.of(window)))
                        .toList(),
                8,
                window -> unlessRefused(windows.open(window)));
    }

    /** {@link TopicsCheck} reports a topic that stays missing. */
    private static Uni<Void> unlessRefused(Uni<Uuid> creation) {
        return creation.replaceWithVoid().onFailure(TopicRefused.class).recoverWithNull();
    }
}
