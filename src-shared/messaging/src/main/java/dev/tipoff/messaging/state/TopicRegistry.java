package dev.tipoff.messaging.state;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.backlog.DrainCheckpoint;
import dev.tipoff.messaging.state.KnownTopics.Drained;
import dev.tipoff.messaging.state.KnownTopics.Generation;
import dev.tipoff.messaging.state.KnownTopics.Loss;
import dev.tipoff.messaging.state.KnownTopics.Refusal;
import dev.tipoff.messaging.state.KnownTopics.Registration;
import dev.tipoff.messaging.state.KnownTopics.Status;
import dev.tipoff.messaging.topics.TopicCreator;
import dev.tipoff.messaging.topics.TopicRefused;
import dev.tipoff.messaging.topics.TopicSchema;
import dev.tipoff.messaging.topics.Topics;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jboss.logging.Logger;

/** Records which topics the install has, so that one which was deleted does not pass for a new or an empty one. */
@Singleton
public class TopicRegistry {

    /** Nothing mends a loss, so it is reported for a fixed time. */
    public static final Duration LOSS_REPORTED_FOR = Duration.ofDays(1);

    private static final Logger LOG = Logger.getLogger(TopicRegistry.class);

    private final InstallState state;
    private final Topics topics;
    private final TopicCreator creator;
    private final Clock clock;

    private volatile Map<String, String> lastRead = Map.of();

    TopicRegistry(InstallState state, Topics topics, TopicCreator creator, Clock clock) {
        this.state = state;
        this.topics = topics;
        this.creator = creator;
        this.clock = clock;
    }

    public Uni<KnownTopics> read() {
        return state.all().map(KnownTopics::new);
    }

    /** Registers the listed topics that are new, and notes a loss for each standing one that was created again. */
    public Uni<Void> registerAll(Map<String, Uuid> ids) {
        return state.all()
                .chain(this::writeBackIfLost)
                .map(KnownTopics::new)
                .call(known -> Each.run(
                        creator.standing().stream()
                                .map(NewTopic::name)
                                .filter(ids::containsKey)
                                .toList(),
                        8,
                        name -> registerStanding(known, name, requireNonNull(ids.get(name)))))
                .chain(known -> lastRead.isEmpty()
                        ? adoptWindows(known, ids)
                        : Uni.createFrom().voidItem())
                .chain(state::all)
                .invoke(all -> lastRead = isSameStateTopic(all) ? all : lastRead)
                .replaceWithVoid();
    }

    /** A window that is older than this may be one that was sent, and that the ledger has forgotten. */
    public boolean isBeyondLedger(Window window) {
        return window.hasEnded(clock.instant().minus(TopicSchema.LONGEST_RETENTION));
    }

    /** To be called before a window's topic is written to. One that replaces a lost topic is left to its restore. */
    public Uni<Void> registerForWriting(String topic, Uuid id) {
        return read().chain(known -> known.status(topic).equals(Optional.of(Status.IN_USE))
                ? Uni.createFrom().voidItem()
                : putInUse(known, topic, id));
    }

    /** Records the status of a window's topic, and registers one that an earlier release created. */
    public Uni<Void> setStatus(KnownTopics known, String topic, Uuid id, Status status) {
        Registration wanted = new Registration(id.toString(), known.generation(topic, id), status);
        return known.needsRestore(topic, id) || known.registration(topic).equals(Optional.of(wanted))
                ? Uni.createFrom().voidItem()
                : KnownTopics.REGISTRATIONS.put(state, topic, wanted);
    }

    public Uni<Void> noteDrained(TopicPartition partition, Uuid id, long offset) {
        return KnownTopics.DRAINED.put(state, partition.toString(), new Drained(id.toString(), offset));
    }

    public Uni<Void> noteCheckpoint(TopicPartition partition, DrainCheckpoint checkpoint) {
        return KnownTopics.CHECKPOINTS.put(state, partition.toString(), checkpoint);
    }

    public Uni<Void> forgetCheckpoint(TopicPartition partition) {
        return state.remove(KnownTopics.CHECKPOINTS.key(partition.toString()));
    }

    /** To be called once the announcements of the refused matches are in Kafka. */
    public Uni<Void> noteRefusal(TopicRefused refused) {
        return KnownTopics.REFUSALS.put(
                state, refused.topic(), new Refusal(UUID.randomUUID().toString(), refused.reason()));
    }

    /** @param before as it was read before the restore began */
    public Uni<Void> noteRestored(KnownTopics before, String topic, Uuid id) {
        return putInUse(before, topic, id)
                .chain(() -> before.latestRefusal(topic)
                        .map(refusal -> KnownTopics.RESTORED.put(state, topic, refusal))
                        .orElse(Uni.createFrom().voidItem()));
    }

    public Uni<Void> noteLoss(String topic) {
        return KnownTopics.LOSSES.put(state, topic, new Loss(clock.instant()));
    }

    /** Drops what is known of spent windows whose topics are gone. */
    public Uni<Void> forgetRemoved(KnownTopics known, Set<String> existing) {
        List<String> removed = known.names()
                .filter(topic -> !existing.contains(topic) && !known.needsRestore(topic, null))
                .toList();
        long next = removed.stream()
                .mapToLong(topic -> known.generation(topic, Uuid.ZERO_UUID))
                .reduce(known.nextGeneration(), Math::max);
        List<String> oldLosses = known.losses().entrySet().stream()
                .filter(loss -> topics.windowOf(loss.getKey()).isPresent()
                        && loss.getValue().plus(LOSS_REPORTED_FOR).isBefore(clock.instant()))
                .map(loss -> KnownTopics.LOSSES.key(loss.getKey()))
                .toList();
        Uni<Void> counted = next == known.nextGeneration()
                ? Uni.createFrom().voidItem()
                : KnownTopics.NEXT_GENERATION.put(state, "", new Generation(next));
        return counted.chain(() -> Each.run(removed, 8, topic -> Each.run(known.keysOf(topic), 1, state::remove)))
                .chain(() -> Each.run(oldLosses, 8, state::remove));
    }

    /** An unknown topic may follow one that an earlier release drained and removed, whose generation was 0. */
    private Uni<Void> putInUse(KnownTopics known, String topic, Uuid id) {
        long generation = known.generation(topic, id) + (known.status(topic).isEmpty() ? 1 : 0);
        return KnownTopics.REGISTRATIONS.put(state, topic, new Registration(id.toString(), generation, Status.IN_USE));
    }

    private Uni<Void> registerStanding(KnownTopics known, String topic, Uuid id) {
        if (known.wasDeleted(topic, id)) {
            LOG.warnf("The topic %s was deleted, with all that waited in it. It is there again.", topic);
            return noteLoss(topic).chain(() -> putInUse(known, topic, id));
        }
        return known.status(topic).isEmpty()
                ? putInUse(known, topic, id)
                : Uni.createFrom().voidItem();
    }

    /** Only as a process starts, since a later listing may still show a topic that a sweep has removed. */
    private Uni<Void> adoptWindows(KnownTopics known, Map<String, Uuid> ids) {
        return Each.run(
                ids.entrySet().stream()
                        .filter(topic -> known.status(topic.getKey()).isEmpty()
                                && topics.windowOf(topic.getKey())
                                        .filter(window -> !window.hasEnded(clock.instant()))
                                        .isPresent())
                        .toList(),
                8,
                topic -> setStatus(known, topic.getKey(), topic.getValue(), Status.IN_USE));
    }

    /** The state's own topic can be deleted too. What this process last read of it is then the only copy. */
    private Uni<Map<String, String>> writeBackIfLost(Map<String, String> all) {
        String own = KnownTopics.REGISTRATIONS.key(topics.installState());
        if (all.containsKey(own) && isSameStateTopic(all)) {
            return Uni.createFrom().item(all);
        }
        List<Map.Entry<String, String>> missing = lastRead.entrySet().stream()
                .filter(fact -> !fact.getKey().equals(own) && !all.containsKey(fact.getKey()))
                .toList();
        return Each.run(missing, 8, fact -> state.put(fact.getKey(), fact.getValue()))
                .chain(() -> creator.require(creator.installState()))
                .chain(id -> KnownTopics.REGISTRATIONS.put(
                        state, topics.installState(), new Registration(id.toString(), 0, Status.IN_USE)))
                .chain(state::all)
                .invoke(mended -> {
                    if (!lastRead.isEmpty() && mended.containsKey(own)) {
                        LOG.warnf(
                                "The topic %s was deleted. It is there again, with what it held.",
                                topics.installState());
                        lastRead = mended;
                    }
                });
    }

    private boolean isSameStateTopic(Map<String, String> all) {
        String own = KnownTopics.REGISTRATIONS.key(topics.installState());
        return lastRead.isEmpty() || Objects.equals(lastRead.get(own), all.get(own));
    }
}
