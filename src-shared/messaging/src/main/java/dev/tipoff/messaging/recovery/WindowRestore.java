package dev.tipoff.messaging.recovery;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.publish.MatchPublisher;
import dev.tipoff.messaging.publish.WindowWrites;
import dev.tipoff.messaging.records.PendingMatchesEvent;
import dev.tipoff.messaging.state.KnownTopics;
import dev.tipoff.messaging.state.TopicRegistry;
import dev.tipoff.messaging.topics.TopicCreator;
import dev.tipoff.messaging.topics.TopicRefused;
import dev.tipoff.messaging.topics.Topics;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.Uuid;
import org.jboss.logging.Logger;

/**
 * Fills a window's topic that was deleted or refused. Each alert with matches in a window was announced on {@code seen},
 * and gets an entry that has its digest search for them, as for a saturated alert. The ledger removes repeats, so any
 * number of processes may do this at once.
 */
@Singleton
class WindowRestore {

    private static final Logger LOG = Logger.getLogger(WindowRestore.class);
    private static final int SENDS_AT_ONCE = 128;

    private final Topics topics;
    private final TopicRegistry registry;
    private final WindowWrites windows;
    private final AnnouncementReader announcements;
    private final MatchPublisher publisher;
    private final Clock clock;

    WindowRestore(
            Topics topics,
            TopicRegistry registry,
            WindowWrites windows,
            AnnouncementReader announcements,
            MatchPublisher publisher,
            Clock clock) {
        this.topics = topics;
        this.registry = registry;
        this.windows = windows;
        this.announcements = announcements;
        this.publisher = publisher;
        this.clock = clock;
    }

    Uni<Void> run(Map<String, Uuid> ids) {
        return registry.read().chain(known -> {
            List<Window> due = known.names()
                    .filter(topic -> known.needsRestore(topic, ids.get(topic)))
                    .flatMap(topic -> topics.windowOf(topic).stream())
                    .toList();
            // A window drops out of here when Kafka refuses it, and holds up no other.
            Map<Window, Uuid> open = new ConcurrentHashMap<>();
            return Each.run(due, 8, window -> open(known, window, open))
                    .chain(() -> open.isEmpty()
                            ? Uni.createFrom().voidItem()
                            : announcements.readAll(() -> !open.isEmpty(), batch -> write(known, batch, open)))
                    .chain(() -> Each.run(
                            open.entrySet(), 8, window -> finish(known, ids, window.getKey(), window.getValue())));
        });
    }

    private Uni<Void> open(KnownTopics known, Window window, Map<Window, Uuid> open) {
        return windows.open(window)
                .invoke(id -> {
                    // The listing is older than the registry, and lacks a topic that was first created in between.
                    if (known.needsRestore(topics.of(window), id)) {
                        open.put(window, id);
                    }
                })
                .replaceWithVoid()
                .onFailure(TopicRefused.class)
                .recoverWithUni(refused -> noteOnce(known, (TopicRefused) refused));
    }

    private Uni<Void> write(KnownTopics known, List<PendingMatchesEvent> batch, Map<Window, Uuid> open) {
        return Each.run(
                Set.copyOf(open.keySet()),
                1,
                window -> Each.run(
                                batch.stream()
                                        .flatMap(announced -> announced.asSearches(window).stream())
                                        .toList(),
                                SENDS_AT_ONCE,
                                search -> publisher.toWindowUnannounced(window, search))
                        .onFailure(TopicRefused.class)
                        .recoverWithUni(refused -> {
                            open.remove(window);
                            return noteOnce(known, (TopicRefused) refused);
                        }));
    }

    private Uni<Void> noteOnce(KnownTopics known, TopicRefused refused) {
        return known.refusal(refused.topic()).isPresent() ? Uni.createFrom().voidItem() : registry.noteRefusal(refused);
    }

    private Uni<Void> finish(KnownTopics known, Map<String, Uuid> ids, Window window, Uuid id) {
        String topic = topics.of(window);
        Instant earliestStart = window.end().minus(window.frequency().longestWindow());
        boolean allAnnounced = earliestStart.isAfter(clock.instant().minus(TopicCreator.QUEUE_RETENTION))
                && earliestStart.isAfter(known.losses().getOrDefault(topics.seen(), Instant.MIN))
                && !known.wasDeleted(topics.seen(), ids.get(topics.seen()));
        return (allAnnounced ? Uni.createFrom().voidItem() : registry.noteLoss(topic))
                .chain(() -> registry.noteRestored(known, topic, id))
                .invoke(() -> LOG.warnf(
                        "The topic %s was deleted or refused, and is restored: its digests search for their matches.",
                        topic));
    }
}
