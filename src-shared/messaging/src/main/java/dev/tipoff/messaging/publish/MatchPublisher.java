package dev.tipoff.messaging.publish;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.records.DeliveryRecord;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.messaging.records.MatchBatch;
import dev.tipoff.messaging.records.PendingMatchesEvent;
import dev.tipoff.messaging.records.WindowEntry;
import dev.tipoff.messaging.topics.DeliveryQueue;
import dev.tipoff.messaging.topics.TopicRefused;
import dev.tipoff.messaging.topics.Topics;
import io.smallrye.mutiny.Uni;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Writes matches to the notifiers' queues and to windows. Those of one article share a record for each partition. */
@Singleton
public class MatchPublisher {
    /** Each send holds several KB until Kafka answers. */
    private static final int SENDS_AT_ONCE = 64;

    private final KafkaPublisher publisher;
    private final WindowWrites windows;
    private final KafkaClientService clients;
    private final Topics topics;
    private final Clock clock;
    private final AnnouncedMatches announced = new AnnouncedMatches();

    MatchPublisher(
            KafkaPublisher publisher, WindowWrites windows, KafkaClientService clients, Topics topics, Clock clock) {
        this.publisher = publisher;
        this.windows = windows;
        this.clients = clients;
        this.topics = topics;
        this.clock = clock;
    }

    /** @param matches of one article */
    public Uni<Void> immediate(List<Match> matches) {
        return toQueues(matches, topics::immediate);
    }

    /** The same, on the topics that keep a large fan-out out of other articles' way. */
    public Uni<Void> bulk(List<Match> matches) {
        return toQueues(matches, topics::bulk);
    }

    /** The same, on one of those topics by its name. */
    public Uni<Void> toTopic(String topic, List<Match> matches) {
        return inBatches(matches, () -> partitions(topic), record -> publisher.send(topic, record));
    }

    /**
     * Adds an entry to the schedule's open window. If that has ended by the time Kafka has the entry, its drain may have
     * begun without it, so the entry goes to the next window as well. The ledger removes the repeat.
     */
    public Uni<Void> toOpenWindow(Schedule schedule, WindowEntry entry) {
        return Uni.createFrom().deferred(() -> {
            Window window = schedule.windowAt(clock.instant());
            return toWindow(window, entry)
                    .chain(() -> window.hasEnded(clock.instant())
                            ? toOpenWindow(schedule, entry)
                            : Uni.createFrom().voidItem());
        });
    }

    public Uni<Void> toWindow(Window window, WindowEntry entry) {
        return withAnnouncements(window, List.of(entry), toWindowUnannounced(window, entry));
    }

    /** @param matches of one article */
    public Uni<Void> toWindow(Window window, List<Match> matches) {
        return withAnnouncements(
                window,
                matches,
                explained(
                        inBatches(matches, () -> windows.partitions(window), record -> windows.write(window, record))));
    }

    /** For an entry that was announced before. It fails with {@link TopicRefused}. */
    public Uni<Void> toWindowUnannounced(Window window, WindowEntry entry) {
        return explained(windows.write(window, entry));
    }

    private Uni<Void> toQueues(List<Match> matches, Function<DeliveryQueue, String> topicOf) {
        return Each.run(
                matches.stream()
                        .collect(Collectors.groupingBy(match -> topicOf.apply(DeliveryQueue.of(match))))
                        .entrySet(),
                DeliveryQueue.values().length,
                topic -> toTopic(topic.getKey(), topic.getValue()));
    }

    private Uni<Integer> partitions(String topic) {
        return explained(clients.getProducer("outbox").partitionsFor(topic).map(List::size));
    }

    private static Uni<Void> inBatches(
            List<Match> matches, Supplier<Uni<Integer>> partitions, Function<DeliveryRecord, Uni<Void>> send) {
        return matches.size() == 1
                ? send.apply(matches.get(0))
                : partitions.get().chain(count -> Each.run(MatchBatch.pack(matches, count), SENDS_AT_ONCE, send));
    }

    /** Where Kafka refuses the window's topic, the announcements stand in for the entries until it is restored. */
    private Uni<Void> withAnnouncements(Window window, List<? extends WindowEntry> entries, Uni<Void> write) {
        Uni<Optional<TopicRefused>> written = write.replaceWith(Optional.<TopicRefused>empty())
                .onFailure(TopicRefused.class)
                .recoverWithItem(refused -> Optional.of((TopicRefused) refused));
        Uni<Void> announcements = Each.run(
                entries.stream()
                        .map(entry -> PendingMatchesEvent.of(entry, window))
                        .filter(waiting -> !announced.covers(waiting))
                        .toList(),
                SENDS_AT_ONCE,
                waiting -> publisher.seen(waiting).invoke(() -> announced.add(waiting)));
        return Uni.combine()
                .all()
                .unis(written, announcements)
                .withUni((refused, done) -> refused.map(windows::leaveToRestore)
                        .orElse(Uni.createFrom().voidItem()));
    }

    private <T> Uni<T> explained(Uni<T> call) {
        return call.onFailure(failure -> !(failure instanceof TopicRefused || failure instanceof Outage))
                .transform(publisher::explain);
    }
}
