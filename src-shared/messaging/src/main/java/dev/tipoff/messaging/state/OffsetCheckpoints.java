package dev.tipoff.messaging.state;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.backlog.Offsets;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.Subscriptions;
import dev.tipoff.messaging.topics.Subscriptions.GroupTopic;
import dev.tipoff.messaging.topics.TopicCreator;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.jboss.logging.Logger;

/**
 * Keeps a copy of each group's offsets. Kafka drops those of a group that has had no member for 7 days, and the group
 * would then read its topic from the start.
 */
@Singleton
public class OffsetCheckpoints {

    /** @param offsets by partition. One that is not in here is read from its start */
    @RegisterForReflection
    record Checkpoint(String topicId, Map<Integer, Long> offsets) {}

    private static final Logger LOG = Logger.getLogger(OffsetCheckpoints.class);
    private static final StateKeys<Checkpoint> CHECKPOINTS = new StateKeys<>("offsets.", Checkpoint.class);

    private final KafkaCluster kafka;
    private final Offsets offsets;
    private final InstallState state;
    private final TopicCreator creator;
    private final Subscriptions subscriptions;

    OffsetCheckpoints(
            KafkaCluster kafka,
            Offsets offsets,
            InstallState state,
            TopicCreator creator,
            Subscriptions subscriptions) {
        this.kafka = kafka;
        this.offsets = offsets;
        this.state = state;
        this.creator = creator;
        this.subscriptions = subscriptions;
    }

    /** At the first start. A topic that exists already is somebody else's, and is read from its present end. */
    public Uni<Void> settleStartOfNews(boolean exists) {
        GroupTopic news = subscriptions.news();
        return state.all().chain(all -> {
            if (CHECKPOINTS.find(all, news.group()).isPresent()) {
                return Uni.createFrom().voidItem();
            }
            return exists
                    ? committed(news)
                            .chain(known -> known.isEmpty()
                                    ? skipArchive(news)
                                    : Uni.createFrom().voidItem())
                    : CHECKPOINTS.put(state, news.group(), new Checkpoint("", Map.of()));
        });
    }

    /** The same as {@link #sync}, but it fails with an {@link Outage} while a reader of {@code news} has no place to start. */
    public Uni<Void> resume(Map<String, Uuid> ids) {
        return sync(ids)
                .chain(() -> subscriptions.byChannel().containsValue(subscriptions.news())
                        ? unknownStart()
                        : Uni.createFrom().item(Optional.<String>empty()))
                .invoke(problem -> problem.ifPresent(words -> {
                    throw Outage.of(kafka.name(), words);
                }))
                .replaceWithVoid();
    }

    /** Commits again what has expired, and copies what has not. */
    public Uni<Void> sync(Map<String, Uuid> ids) {
        return state.all()
                .chain(all -> Each.run(
                        subscriptions.withNews().stream()
                                .filter(read -> ids.containsKey(read.topic()))
                                .toList(),
                        4,
                        read -> committed(read)
                                .chain(committed -> sync(
                                        read,
                                        requireNonNull(ids.get(read.topic())),
                                        committed,
                                        CHECKPOINTS.find(all, read.group())))));
    }

    /** What to tell the operator, if the offsets of {@code news} expired before there was a copy. */
    public Uni<Optional<String>> unknownStart() {
        GroupTopic news = subscriptions.news();
        return state.all()
                .chain(all -> CHECKPOINTS.find(all, news.group()).isPresent()
                        ? Uni.createFrom().item(false)
                        : committed(news).map(Map::isEmpty))
                .map(unknown -> Optional.of("The offsets of the group " + news.group() + " have expired, and "
                                + news.topic()
                                + " may hold an archive that must not be mailed. Matching waits until you"
                                + " set them to when Tipoff last ran: kafka-consumer-groups.sh --group " + news.group()
                                + " --topic " + news.topic() + " --reset-offsets --to-datetime TIME --execute")
                        .filter(words -> unknown));
    }

    private Uni<Void> sync(GroupTopic read, Uuid id, Map<Integer, Long> committed, Optional<Checkpoint> saved) {
        Map<Integer, Long> expired =
                new HashMap<>(saved.filter(copy -> copy.topicId().equals(id.toString()))
                        .map(Checkpoint::offsets)
                        .orElse(Map.of()));
        expired.keySet().removeAll(committed.keySet());
        Map<Integer, Long> merged = new HashMap<>(expired);
        merged.putAll(committed);
        Checkpoint next = new Checkpoint(id.toString(), merged);
        if (expired.isEmpty() && saved.equals(Optional.of(next))) {
            return Uni.createFrom().voidItem();
        }
        return offsets.heldBy(List.of(read.topic())).chain(held -> {
            if (!held.get(0).topicId().equals(id)) {
                // It was created again since the offsets were read, and they are void.
                return Uni.createFrom().voidItem();
            }
            boolean startIsKnown = saved.isPresent()
                    || !committed.isEmpty()
                    || !read.equals(subscriptions.news())
                    || held.stream().allMatch(span -> span.lag() == 0);
            // Our own topic has no archive: all of it was meant for us, and the ledger outlasts it.
            return (startIsKnown ? Uni.createFrom().item(true) : creator.isOwnQueue(read.topic()))
                    .chain(known -> known
                            ? commit(read, expired).chain(() -> CHECKPOINTS.put(state, read.group(), next))
                            : Uni.createFrom().voidItem());
        });
    }

    private Uni<Void> skipArchive(GroupTopic news) {
        return offsets.heldBy(List.of(news.topic()))
                .map(held -> held.stream()
                        .collect(Collectors.toMap(span -> span.partition().partition(), Backlog.Span::to)))
                .chain(ends -> commit(news, ends))
                .invoke(() ->
                        LOG.infof("The topic %s existed already. Only what comes from now on is read.", news.topic()));
    }

    private Uni<Map<Integer, Long>> committed(GroupTopic read) {
        return offsets.committed(read.group())
                .map(all -> all.entrySet().stream()
                        .filter(commit -> commit.getKey().topic().equals(read.topic()) && commit.getValue() != null)
                        .collect(Collectors.toMap(
                                commit -> commit.getKey().partition(),
                                commit -> commit.getValue().offset())));
    }

    private Uni<Void> commit(GroupTopic read, Map<Integer, Long> byPartition) {
        if (byPartition.isEmpty()) {
            return Uni.createFrom().voidItem();
        }
        Map<TopicPartition, OffsetAndMetadata> commits = byPartition.entrySet().stream()
                .collect(Collectors.toMap(
                        offset -> new TopicPartition(read.topic(), offset.getKey()),
                        offset -> new OffsetAndMetadata(offset.getValue())));
        return kafka.ask(admin ->
                        admin.alterConsumerGroupOffsets(read.group(), commits).all())
                // The group has members, so another process has settled the start since we looked.
                .onFailure(UnknownMemberIdException.class)
                .recoverWithNull();
    }
}
