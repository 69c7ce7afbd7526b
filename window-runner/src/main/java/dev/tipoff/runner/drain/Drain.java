package dev.tipoff.runner.drain;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.OutageLog;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.backlog.WindowTopics;
import dev.tipoff.messaging.topics.Topics;
import dev.tipoff.runner.Exit;
import dev.tipoff.store.hold.Hold;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** One run of {@code drain}: checks the call, works off its partitions until none has lag, and says how that went. */
@Singleton
public class Drain {

    private final Topics topics;
    private final WindowTopics windowTopics;
    private final Prefix prefix;
    private final Clock clock;
    private final Instance<PartitionDrain> partitions;
    private final DrainSettings settings;

    /** The partition drain is made only when there is work, so a spent topic needs Kafka alone. */
    Drain(
            Topics topics,
            WindowTopics windowTopics,
            Prefix prefix,
            Clock clock,
            Instance<PartitionDrain> partitions,
            DrainSettings settings) {
        this.topics = topics;
        this.windowTopics = windowTopics;
        this.prefix = prefix;
        this.clock = clock;
        this.partitions = partitions;
        this.settings = settings;
    }

    /** Blocks until the drain is over. */
    public Exit run(String topic, Shard shard) {
        Optional<Window> named = topics.windowOf(topic);
        if (named.isEmpty()) {
            return Exit.wrongCall(topic + " is not a window topic of this install. Those are named like "
                    + prefix.before("hourly_1592553600000") + ".");
        }
        Window window = named.get();
        if (!window.hasEnded(clock.instant())) {
            return Exit.wrongCall("The window of " + topic + " is still open. It ends at " + window.end() + ".");
        }
        List<Backlog.Span> spans = waiting(window, shard).await().indefinitely();
        if (spans.isEmpty()) {
            return Exit.done("Nothing waits in " + topic + ".");
        }
        PartitionDrain drain = partitions.get();
        DrainProgress progress = new DrainProgress();
        StallWatch watch = new StallWatch(settings.patience(), progress::moves, OutageLog::failedTries);
        Uni<Exit> worked = drain.connect()
                .chain(() -> Uni.combine()
                        .any()
                        .of(
                                drainAll(drain, window, shard, spans, progress).map(done -> finished(topic, progress)),
                                drain.stopAtHold().map(hold -> held(hold, progress))));
        return Uni.combine()
                .any()
                .of(worked, watch.stalled().map(still -> stalled(topic, still, progress)))
                .await()
                .indefinitely();
    }

    private static Exit finished(String topic, DrainProgress progress) {
        return progress.relayDown() > 0
                ? Exit.workRemains("The relay did not take every digest of " + topic + ". " + progress
                        + " notifier-service sends those.")
                : Exit.done("Drained " + topic + ". " + progress);
    }

    private static Exit held(Hold.State hold, DrainProgress progress) {
        return Exit.workRemains("Delivery is on hold since " + hold.since()
                + (hold.reason().isEmpty() ? "" : " (" + hold.reason() + ")") + ". " + progress
                + " The first drain after `tipoff resume` goes on from here.");
    }

    private static Exit stalled(String topic, Duration still, DrainProgress progress) {
        return Exit.workRemains("Nothing has moved in " + topic + " for " + still.toSeconds()
                + " s. If a server or the relay is not available, the log names it. " + progress
                + " The next drain goes on from here.");
    }

    private Uni<Void> drainAll(
            PartitionDrain drain, Window window, Shard shard, List<Backlog.Span> spans, DrainProgress progress) {
        return drain.prepare()
                .chain(() -> Each.run(spans, 1, span -> drain.drain(window, span, progress)))
                .chain(() -> RetryPolicy.STANDARD.with(() -> waiting(window, shard)))
                .chain(late ->
                        late.isEmpty() ? Uni.createFrom().voidItem() : drainAll(drain, window, shard, late, progress));
    }

    private Uni<List<Backlog.Span>> waiting(Window window, Shard shard) {
        return windowTopics
                .backlogs(window::equals)
                .map(backlogs -> backlogs.stream()
                        .flatMap(backlog -> backlog.withLag().stream())
                        .filter(shard::takes)
                        .toList());
    }
}
