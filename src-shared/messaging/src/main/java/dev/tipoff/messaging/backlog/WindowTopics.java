package dev.tipoff.messaging.backlog;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Pause;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.state.KnownTopics;
import dev.tipoff.messaging.state.KnownTopics.Status;
import dev.tipoff.messaging.state.TopicRegistry;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.TopicRefused;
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
import org.jspecify.annotations.Nullable;

/**
 * This install's window topics, and no other's. Their progress is the committed offsets of one consumer group. Those
 * expire, since the group has no members, so {@link TopicRegistry} has a copy.
 */
@Singleton
public class WindowTopics {

    /** How long a broker may go on listing a topic after the controller has removed it. */
    private static final Duration SETTLING = Duration.ofMillis(200);

    private static final int OFFSET_BITS = 40;

    private final KafkaCluster kafka;
    private final Topics topics;
    private final Offsets offsets;
    private final TopicRegistry registry;

    WindowTopics(KafkaCluster kafka, Topics topics, Offsets offsets, TopicRegistry registry) {
        this.kafka = kafka;
        this.topics = topics;
        this.offsets = offsets;
        this.registry = registry;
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

    /** Without those that wait for a restore, and those that are {@link #undecided()}. */
    public Uni<List<Backlog>> readyToSweep(List<Backlog> ended) {
        return registry.read()
                .map(known -> ended.stream()
                        .filter(backlog ->
                                !known.needsRestore(backlog.topic(), backlog.topicId()) && !isUndecided(known, backlog))
                        .toList());
    }

    /** Old windows of an earlier release, of which neither Kafka nor the ledger knows any more whether they were sent. */
    public Uni<List<Backlog>> undecided() {
        return registry.read()
                .chain(known -> backlogs(window -> registry.isBeyondLedger(window)
                                && known.status(topics.of(window)).isEmpty())
                        .map(old -> old.stream()
                                .filter(backlog -> isUndecided(known, backlog))
                                .toList()));
    }

    /** Brings the registry up to date with ended windows, also with those that an earlier release drained. */
    public Uni<Void> record(List<Backlog> ended) {
        return registry.read().chain(known -> Each.run(ended, 8, backlog -> record(known, backlog)));
    }

    public Uni<Void> forgetRemoved() {
        return kafka.topicIds()
                .chain(ids -> registry.read().chain(known -> registry.forgetRemoved(known, ids.keySet())));
    }

    /**
     * What to add to the span's offsets, so that they lie beyond all those of an earlier topic of that name. A digest
     * remembers how far it has read, and would take the entries of a new topic for ones that it has seen.
     */
    public Uni<Long> offsetBase(Backlog.Span span) {
        String topic = span.partition().topic();
        return registry.read()
                .call(known -> registry.setStatus(known, topic, span.topicId(), Status.IN_USE))
                .map(known -> known.generation(topic, span.topicId()) << OFFSET_BITS);
    }

    /** What an earlier drain has done of this span. */
    public Uni<DrainCheckpoint> checkpoint(Backlog.Span span) {
        return registry.read()
                .map(known -> known.checkpoint(span.partition())
                        .filter(saved -> saved.isOf(span))
                        .orElse(DrainCheckpoint.atStartOf(span)));
    }

    public Uni<Void> saveCheckpoint(Backlog.Span span, int nextHash) {
        return registry.noteCheckpoint(span.partition(), DrainCheckpoint.of(span, nextHash));
    }

    /** The commit names the topic's id, so that it says nothing about a later topic of that name. */
    public Uni<Void> commit(Backlog.Span drained) {
        OffsetAndMetadata end =
                new OffsetAndMetadata(drained.to(), drained.topicId().toString());
        return kafka.ask(admin -> admin.alterConsumerGroupOffsets(topics.drainGroup(), Map.of(drained.partition(), end))
                        .all())
                .chain(() -> registry.forgetCheckpoint(drained.partition()))
                .chain(() -> measure(List.of(drained.partition().topic())))
                .chain(this::record)
                // It was deleted during the drain. Its restore brings back what is left.
                .onFailure(UnknownTopicOrPartitionException.class)
                .recoverWithNull();
    }

    /** Gives false if Kafka will not let us. */
    public Uni<Boolean> delete(Backlog spent) {
        return kafka.askAbout(
                        spent.topic(),
                        admin -> admin.deleteTopics(List.of(spent.topic())).all())
                .onFailure(UnknownTopicOrPartitionException.class)
                .recoverWithNull()
                .chain(() -> Pause.of(SETTLING))
                .replaceWith(true)
                .onFailure(TopicRefused.class)
                .recoverWithUni(() -> registry.read()
                        .chain(known -> registry.setStatus(known, spent.topic(), spent.topicId(), Status.UNDELETABLE))
                        .replaceWith(false));
    }

    private boolean isUndecided(KnownTopics known, Backlog backlog) {
        return known.status(backlog.topic()).isEmpty()
                && registry.isBeyondLedger(backlog.window())
                && backlog.lag() > 0
                && backlog.partitions().stream().allMatch(span -> span.from() == 0);
    }

    private Uni<Void> record(KnownTopics known, Backlog backlog) {
        Status spent =
                known.status(backlog.topic()).filter(Status.UNDELETABLE::equals).orElse(Status.SPENT);
        return Each.run(
                        backlog.partitions().stream()
                                .filter(span -> span.from() != known.drained(span.partition(), span.topicId()))
                                .toList(),
                        8,
                        span -> registry.noteDrained(span.partition(), span.topicId(), span.from()))
                .chain(() -> registry.setStatus(
                        known, backlog.topic(), backlog.topicId(), backlog.lag() > 0 ? Status.IN_USE : spent));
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
        return Uni.combine()
                .all()
                .unis(offsets.committed(topics.drainGroup()), registry.read())
                .withUni((committed, known) -> offsets.heldBy(names)
                        .map(held -> byTopic(held.stream()
                                .map(span -> span.after(drained(span, committed.get(span.partition()), known))))));
    }

    /** A commit without an id is an operator's or an earlier release's. One past the end is of an earlier topic. */
    private static long drained(Backlog.Span held, @Nullable OffsetAndMetadata commit, KnownTopics known) {
        return commit != null
                        && commit.offset() <= held.to()
                        && (commit.metadata().isEmpty()
                                || commit.metadata().equals(held.topicId().toString()))
                ? commit.offset()
                : known.drained(held.partition(), held.topicId());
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
