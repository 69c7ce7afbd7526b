package dev.tipoff.messaging.recovery;

import dev.tipoff.core.check.OperationalCheck;
import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.backlog.WindowTopics;
import dev.tipoff.messaging.state.KnownTopics;
import dev.tipoff.messaging.state.OffsetCheckpoints;
import dev.tipoff.messaging.state.TopicRegistry;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.TopicCreator;
import dev.tipoff.messaging.topics.Topics;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Uuid;

/** What is wrong with the install's topics and offsets, and does not mend itself or has not yet. */
@Singleton
public class TopicsCheck implements OperationalCheck {

    private static final int MOST_NAMED = 3;

    private final KafkaCluster kafka;
    private final Topics topics;
    private final TopicCreator creator;
    private final TopicRegistry registry;
    private final WindowTopics windows;
    private final OffsetCheckpoints checkpoints;
    private final Clock clock;

    TopicsCheck(
            KafkaCluster kafka,
            Topics topics,
            TopicCreator creator,
            TopicRegistry registry,
            WindowTopics windows,
            OffsetCheckpoints checkpoints,
            Clock clock) {
        this.kafka = kafka;
        this.topics = topics;
        this.creator = creator;
        this.registry = registry;
        this.windows = windows;
        this.checkpoints = checkpoints;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "topics";
    }

    @Override
    public Uni<List<String>> problems() {
        return kafka.topicIds().chain(ids -> registry.read().chain(known -> problems(ids, known)));
    }

    private Uni<List<String>> problems(Map<String, Uuid> ids, KnownTopics known) {
        return Uni.combine()
                .all()
                .unis(deletedWindows(known, ids), checkpoints.unknownStart(), windows.undecided())
                .with((deleted, unknownStart, undecided) -> Stream.of(
                                missing(ids),
                                unknownStart,
                                refused(known),
                                deleted,
                                lostQueues(known),
                                lostWindows(known),
                                undecided(undecided),
                                undeletable(known, ids))
                        .flatMap(Optional::stream)
                        .toList());
    }

    private Optional<String> missing(Map<String, Uuid> ids) {
        return named(creator.standing().stream().map(NewTopic::name).filter(topic -> !ids.containsKey(topic)))
                .map(names -> "Topics are missing: " + names + ". Work waits while Tipoff tries to create them."
                        + " If this lasts, look at Kafka's ACLs, policies and partition quota.");
    }

    private static Optional<String> refused(KnownTopics known) {
        List<String> refused =
                known.names().filter(topic -> known.refusal(topic).isPresent()).toList();
        return named(refused.stream())
                .map(names -> "Kafka refuses the topics of windows: " + names + ". It says: "
                        + known.refusal(refused.get(0)).orElseThrow()
                        + " Raise the partition quota, or mend the policy or ACL. Their digests wait, and are sent"
                        + " whole if that is done within " + TopicCreator.QUEUE_RETENTION.toDays()
                        + " days of their first match.");
    }

    /** They are listed again, since the first listing lacks a topic that was created just after it. */
    private Uni<Optional<String>> deletedWindows(KnownTopics known, Map<String, Uuid> ids) {
        List<String> suspects = known.names()
                .filter(topic -> topics.windowOf(topic).isPresent()
                        && known.wasDeleted(topic, ids.get(topic))
                        && known.refusal(topic).isEmpty())
                .toList();
        return (suspects.isEmpty() ? Uni.createFrom().item(ids) : kafka.topicIds())
                .map(now -> named(suspects.stream().filter(topic -> known.wasDeleted(topic, now.get(topic))))
                        .map(names -> "The topics of windows were deleted before they were drained: " + names
                                + ". Tipoff is restoring their matches, and their digests wait for that."));
    }

    private Optional<String> lostQueues(KnownTopics known) {
        return named(recentLosses(known).filter(topic -> topics.windowOf(topic).isEmpty()))
                .map(names -> "Topics were deleted in the last 24 hours, and created again: " + names
                        + ". What waited in them is lost. For " + topics.news() + ", publish the latest articles again."
                        + " For mail and webhooks, " + rewind());
    }

    private Optional<String> lostWindows(KnownTopics known) {
        return named(recentLosses(known).filter(topic -> topics.windowOf(topic).isPresent()))
                .map(names -> "Windows may have been restored only in part, since " + topics.seen()
                        + " no longer reaches back to their start: " + names + ". To match their articles again, "
                        + rewind());
    }

    private String rewind() {
        return "stop the percolators and set the offsets of the group " + topics.newsGroup()
                + " back to before the loss. Nobody gets an article twice.";
    }

    private static Optional<String> undecided(List<Backlog> undecided) {
        return named(undecided.stream().map(Backlog::topic))
                .map(names -> "Nothing is on record of whether these old windows were sent, so sweeps leave them: "
                        + names + ". Delete a topic if it was, or send it with `window-runner drain TOPIC`.");
    }

    private static Optional<String> undeletable(KnownTopics known, Map<String, Uuid> ids) {
        return named(known.names()
                        .filter(topic -> ids.containsKey(topic)
                                && known.status(topic).equals(Optional.of(KnownTopics.Status.UNDELETABLE))))
                .map(names -> "Kafka will not let a sweep delete the topics of spent windows: " + names
                        + ". They are not sent again, but they pile up. Give Tipoff the right to delete them, or delete"
                        + " them yourself.");
    }

    private Stream<String> recentLosses(KnownTopics known) {
        Instant since = clock.instant().minus(TopicRegistry.LOSS_REPORTED_FOR);
        return known.losses().entrySet().stream()
                .filter(loss -> loss.getValue().isAfter(since))
                .map(Map.Entry::getKey);
    }

    private static Optional<String> named(Stream<String> topics) {
        List<String> all = topics.sorted().toList();
        return all.isEmpty()
                ? Optional.empty()
                : Optional.of(all.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                        + (all.size() > MOST_NAMED ? " and " + (all.size() - MOST_NAMED) + " more" : ""));
    }
}
