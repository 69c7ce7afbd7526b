package dev.tipoff.messaging.state;

import dev.tipoff.messaging.backlog.DrainCheckpoint;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** What {@link TopicRegistry} held at one time. List the topics first, and read this second, so that it is never the older. */
public final class KnownTopics {

    @RegisterForReflection
    public enum Status {
        IN_USE,
        /** A window that has ended and has no lag, so nothing is lost with its topic. */
        SPENT,
        /** The same, where Kafka would not delete it. */
        UNDELETABLE
    }

    /**
     * @param id that of the topic which holds all that it should. Any other id under its name means a loss
     * @param generation greater than that of any earlier topic of this name
     */
    @RegisterForReflection
    record Registration(String id, long generation, Status status) {}

    /** @param token new with each write, so that a restore can say which refusal it has made good */
    @RegisterForReflection
    record Refusal(String token, String reason) {}

    @RegisterForReflection
    record Loss(Instant at) {}

    @RegisterForReflection
    record Drained(String topicId, long offset) {}

    @RegisterForReflection
    record Generation(long value) {}

    static final StateKeys<Registration> REGISTRATIONS = new StateKeys<>("topic.", Registration.class);
    static final StateKeys<Refusal> REFUSALS = new StateKeys<>("refused.", Refusal.class);
    static final StateKeys<Refusal> RESTORED = new StateKeys<>("restored.", Refusal.class);
    static final StateKeys<Loss> LOSSES = new StateKeys<>("loss.", Loss.class);
    static final StateKeys<Drained> DRAINED = new StateKeys<>("drained.", Drained.class);

    static final StateKeys<DrainCheckpoint> CHECKPOINTS = new StateKeys<>("draining.", DrainCheckpoint.class);

    /** Above the generation of every window's topic that was removed and forgotten. */
    static final StateKeys<Generation> NEXT_GENERATION = new StateKeys<>("generation", Generation.class);

    private final Map<String, String> state;

    KnownTopics(Map<String, String> state) {
        this.state = state;
    }

    public Stream<String> names() {
        return Stream.concat(REGISTRATIONS.names(state), REFUSALS.names(state)).distinct();
    }

    public Optional<Status> status(String topic) {
        return registration(topic).map(Registration::status);
    }

    /** @param id that of the topic which has the name now, if there is one */
    public boolean wasDeleted(String topic, @Nullable Uuid id) {
        return registration(topic)
                .filter(known -> known.status() == Status.IN_USE && !known.id().equals(String.valueOf(id)))
                .isPresent();
    }

    /** Kafka's reason, if it has refused matches for this topic that are not restored yet. */
    public Optional<String> refusal(String topic) {
        return latestRefusal(topic)
                .filter(latest -> !RESTORED.find(state, topic).equals(Optional.of(latest)))
                .map(Refusal::reason);
    }

    public boolean needsRestore(String topic, @Nullable Uuid id) {
        return wasDeleted(topic, id) || refusal(topic).isPresent();
    }

    /** The topics that lost records which could not be restored, and when that was noticed. */
    public Map<String, Instant> losses() {
        return LOSSES.names(state)
                .collect(Collectors.toMap(
                        topic -> topic,
                        topic -> LOSSES.find(state, topic).orElseThrow().at()));
    }

    /** The offset that a drain has reached in this very topic, or 0. */
    public long drained(TopicPartition partition, Uuid id) {
        return DRAINED.find(state, partition.toString())
                .filter(drained -> drained.topicId().equals(id.toString()))
                .map(Drained::offset)
                .orElse(0L);
    }

    public Optional<DrainCheckpoint> checkpoint(TopicPartition partition) {
        return CHECKPOINTS.find(state, partition.toString());
    }

    public long generation(String topic, Uuid id) {
        return registration(topic)
                .map(known -> known.generation() + (known.id().equals(id.toString()) ? 0 : 1))
                .orElseGet(this::nextGeneration);
    }

    long nextGeneration() {
        return NEXT_GENERATION.find(state, "").map(Generation::value).orElse(0L);
    }

    Optional<Registration> registration(String topic) {
        return REGISTRATIONS.find(state, topic);
    }

    Optional<Refusal> latestRefusal(String topic) {
        return REFUSALS.find(state, topic);
    }

    /** The registration comes last, so that a removal which is cut short is taken up again. */
    List<String> keysOf(String topic) {
        return Stream.concat(
                        Stream.of(DRAINED, CHECKPOINTS)
                                .flatMap(keys -> keys.names(state)
                                        .filter(partition -> partition.startsWith(topic + "-"))
                                        .map(keys::key)),
                        Stream.of(REFUSALS.key(topic), RESTORED.key(topic), REGISTRATIONS.key(topic)))
                .filter(state::containsKey)
                .toList();
    }
}
