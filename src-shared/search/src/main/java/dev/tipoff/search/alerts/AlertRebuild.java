package dev.tipoff.search.alerts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.flow.KeyedQueue;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.search.alerts.AlertGenerations.View;
import dev.tipoff.search.alerts.RebuildStatus.Phase;
import dev.tipoff.search.client.Elasticsearch;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Replaces the alert index by a copy with today's mapping, query compiler and shard count, while it is in use. */
@Singleton
public class AlertRebuild {
    private static final Logger LOG = Logger.getLogger(AlertRebuild.class);

    private static final Duration PRESUMED_DEAD = Duration.ofSeconds(15);
    private static final Duration LONGEST_BLOCK = Duration.ofSeconds(30);

    private final Elasticsearch cluster;
    private final AlertGenerations generations;
    private final Clock clock;
    private volatile @Nullable Supplier<Uni<Void>> noteProgress;

    AlertRebuild(Elasticsearch cluster, AlertGenerations generations, Clock clock) {
        this.cluster = cluster;
        this.generations = generations;
        this.clock = clock;
    }

    public Uni<RebuildStatus> status() {
        return generations.look().map(View::status);
    }

    /** Starts a rebuild in the background, unless one is under way in any process. */
    public Uni<RebuildStatus> start() {
        return tidy().chain(generations::look)
                .chain(view -> view.building() != null
                        ? Uni.createFrom().item(view.status())
                        : begin(view).onFailure().recoverWithUni(this::unlessStartedElsewhere));
    }

    /** Notes the progress of a rebuild that runs in this process, which must call this every few seconds. */
    public Uni<Void> heartbeat() {
        Supplier<Uni<Void>> note = noteProgress;
        return note == null ? Uni.createFrom().voidItem() : note.get();
    }

    /** Clears up after a rebuild whose process died. Some process must call this every few seconds. */
    public Uni<Void> tidy() {
        return generations.look().chain(view -> {
            if (view.building() == null) {
                return view.blocked()
                        ? generations.unblock(view.live())
                        : Uni.createFrom().voidItem();
            }
            Instant heard = requireNonNullElse(view.status().updatedAt(), Instant.EPOCH);
            return heard.plus(PRESUMED_DEAD).isBefore(clock.instant())
                    ? giveUp(view.status(), view.building(), "The process that ran it has stopped.")
                    : Uni.createFrom().voidItem();
        });
    }

    private Uni<RebuildStatus> begin(View view) {
        Instant now = clock.instant();
        return cluster.call("GET", "/" + view.live() + "/_count")
                .map(answer -> new RebuildStatus(
                        Phase.COPYING,
                        view.live(),
                        view.status().shards(),
                        0,
                        answer.path("count").asLong(),
                        now,
                        now,
                        null))
                .call(status -> generations.create(status).invoke(building -> run(status, building)));
    }

    private Uni<RebuildStatus> unlessStartedElsewhere(Throwable failure) {
        return generations
                .look()
                .chain(view -> view.building() != null
                        ? Uni.createFrom().item(view.status())
                        : Uni.createFrom().failure(failure));
    }

    private void run(RebuildStatus begun, String building) {
        String live = begun.index();
        AlertCopy copy = new AlertCopy(cluster, live, building);
        AtomicReference<Phase> phase = new AtomicReference<>(Phase.COPYING);
        Supplier<RebuildStatus> status =
                () -> begun.at(requireNonNull(phase.get()), copy.copied(), clock.instant(), null);
        // One note at a time, so that no heartbeat can be written after the final state.
        KeyedQueue notes = new KeyedQueue();
        Supplier<Uni<Void>> note = () -> notes.run(building, () -> generations.note(building, status.get()));
        noteProgress = note;
        copy.catchUp()
                .invoke(() -> phase.set(Phase.SWITCHING))
                .chain(() -> lastStep(live, building, copy))
                .invoke(() -> phase.set(Phase.DONE))
                .chain(() -> RetryPolicy.STANDARD.with(note))
                .invoke(() -> LOG.infof("The alert index was rebuilt as %s.", building))
                .onTermination()
                .invoke(() -> noteProgress = null)
                .onFailure()
                .recoverWithUni(failure ->
                        giveUp(status.get(), building, requireNonNullElse(failure.getMessage(), failure.toString())))
                .subscribe()
                .with(done -> {}, failure -> LOG.warnf("%s is cleared up later: %s", building, failure.getMessage()));
    }

    private Uni<Void> lastStep(String live, String building, AlertCopy copy) {
        return generations
                .block(live)
                .chain(copy::finish)
                .chain(generations::look)
                .invoke(view -> {
                    if (!view.blocked()) {
                        throw new IllegalStateException("Somebody lifted the write block on " + live);
                    }
                })
                .ifNoItem()
                .after(LONGEST_BLOCK)
                .failWith(() -> new IllegalStateException(
                        "The last step would have held writes up for more than " + LONGEST_BLOCK.toSeconds() + " s"))
                .chain(() -> generations.switchOver(live, building));
    }

    /** The block is lifted only once the new index is gone, and with it any chance of a switch that misses writes. */
    private Uni<Void> giveUp(RebuildStatus status, String building, String why) {
        LOG.warnf("The rebuild of the alert index is given up: %s", why);
        return generations
                .discard(status.index(), building)
                .chain(() -> generations.unblock(status.index()))
                .chain(() -> generations.note(
                        status.index(), status.at(Phase.FAILED, status.copied(), clock.instant(), why)));
    }
}
