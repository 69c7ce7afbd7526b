package dev.tipoff.search.alerts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertPages;
import dev.tipoff.core.alert.AlertSource;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.KeyedQueue;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.search.alerts.AlertGenerations.Generation;
import dev.tipoff.search.alerts.AlertGenerations.View;
import dev.tipoff.search.alerts.RebuildStatus.Phase;
import dev.tipoff.search.analysis.AlertFormat;
import dev.tipoff.search.client.Elasticsearch;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Makes a new alert index from the source, with today's mapping, query compiler and shard count. It replaces the one in
 * use, or one that is lost. {@link AlertIndexWriter} gives it what changes meanwhile.
 */
@Singleton
public class AlertRebuild {

    private static final Logger LOG = Logger.getLogger(AlertRebuild.class);
    private static final Duration PRESUMED_DEAD = Duration.ofSeconds(15);
    /** The new index is missing once another process has given this one up. */
    private static final RetryPolicy UNLESS_DISCARDED =
            RetryPolicy.STANDARD.waitingOut(outage -> !Outage.isMissing(outage));

    private final Elasticsearch cluster;
    private final AlertGenerations generations;
    private final AlertIndexWriter writer;
    private final Clock clock;
    private volatile @Nullable Supplier<Uni<Void>> noteProgress;

    public AlertRebuild(Elasticsearch cluster, AlertGenerations generations, AlertIndexWriter writer, Clock clock) {
        this.cluster = cluster;
        this.generations = generations;
        this.writer = writer;
        this.clock = clock;
    }

    public Uni<RebuildStatus> status() {
        return generations.look().map(View::status);
    }

    /**
     * Starts a rebuild in the background, unless one is under way in any process.
     *
     * @param register is given the new index's id, before any alert is read
     */
    public Uni<RebuildStatus> start(AlertSource source, Function<String, Uni<Void>> register) {
        return generations.look().call(this::tidy).chain(() -> startIf(view -> true, source, register));
    }

    public Uni<RebuildStatus> startIfMissing(AlertSource source, Function<String, Uni<Void>> register) {
        return startIf(view -> view.live().isEmpty(), source, register);
    }

    /** Unless the index that was seen has been replaced since. */
    public Uni<RebuildStatus> startIfStill(View seen, AlertSource source, Function<String, Uni<Void>> register) {
        return startIf(view -> view.live().equals(seen.live()), source, register);
    }

    /** Notes the progress of a rebuild that runs in this process, which must call this every few seconds. */
    public Uni<Void> heartbeat() {
        Supplier<Uni<Void>> note = noteProgress;
        return note == null ? Uni.createFrom().voidItem() : note.get();
    }

    /** Clears up after a rebuild whose process died. Some process must call this every few seconds. */
    public Uni<Void> tidy(View view) {
        Instant heard = requireNonNullElse(view.status().updatedAt(), Instant.EPOCH);
        return heard.plus(PRESUMED_DEAD).isBefore(clock.instant())
                ? giveUp(view, "The process that ran it has stopped.")
                : Uni.createFrom().voidItem();
    }

    private Uni<RebuildStatus> startIf(
            Predicate<View> needed, AlertSource source, Function<String, Uni<Void>> register) {
        return generations
                .look()
                .chain(view -> view.building() != null || !needed.test(view)
                        ? Uni.createFrom().item(view.status())
                        : begin(view, source, register)
                                .onFailure()
                                .recoverWithUni(failure -> unlessStartedElsewhere(view, failure)));
    }

    private Uni<RebuildStatus> begin(View view, AlertSource source, Function<String, Uni<Void>> register) {
        Instant now = clock.instant();
        RebuildStatus before = view.status();
        Uni<Long> total = view.live().isEmpty()
                ? Uni.createFrom().item(0L)
                : cluster.call("GET", "/" + before.index() + "/_count")
                        .map(answer -> answer.path("count").asLong());
        return total.map(count ->
                        new RebuildStatus(Phase.COPYING, before.index(), before.shards(), 0, count, now, now, null))
                .call(status -> generations.create(status).invoke(building -> run(status, building, source, register)));
    }

    private Uni<RebuildStatus> unlessStartedElsewhere(View before, Throwable failure) {
        return generations
                .look()
                .chain(view -> view.building() != null || !view.live().equals(before.live())
                        ? Uni.createFrom().item(view.status())
                        : Uni.createFrom().failure(failure));
    }

    private void run(
            RebuildStatus begun, Generation building, AlertSource source, Function<String, Uni<Void>> register) {
        String name = building.name();
        AtomicLong copied = new AtomicLong();
        AtomicReference<Phase> phase = new AtomicReference<>(Phase.COPYING);
        // One note at a time, so that no heartbeat can be written after the final state.
        KeyedQueue notes = new KeyedQueue();
        Supplier<Uni<Void>> note = () -> notes.run(
                name,
                () -> generations.note(
                        name, begun.at(requireNonNull(phase.get()), copied.get(), clock.instant(), null)));
        noteProgress = note;
        UNLESS_DISCARDED
                .with(() -> register.apply(building.id()))
                .chain(() -> AlertPages.each(
                        after -> UNLESS_DISCARDED.with(() -> source.page(after)),
                        page -> UNLESS_DISCARDED
                                .with(() -> load(name, page, begun.index().isEmpty()))
                                .invoke(() -> copied.addAndGet(page.size()))))
                .invoke(() -> phase.set(Phase.SWITCHING))
                .chain(() -> UNLESS_DISCARDED.with(() -> switchTo(building)))
                .invoke(() -> phase.set(Phase.DONE))
                .chain(() -> UNLESS_DISCARDED.with(note))
                .invoke(() -> LOG.infof("The alert index was built as %s, with %d alerts.", name, copied.get()))
                .onTermination()
                .invoke(() -> noteProgress = null)
                .onFailure()
                .recoverWithUni(failure -> generations
                        .look()
                        .chain(view -> building.equals(view.building())
                                ? giveUp(view, requireNonNullElse(failure.getMessage(), failure.toString()))
                                : Uni.createFrom().voidItem()))
                .subscribe()
                .with(done -> {}, failure -> LOG.warnf("%s is cleared up later: %s", name, failure.getMessage()));
    }

    /** An alert that is refused goes on matching in the old index. Where that is lost, it must not stop all others. */
    private Uni<Void> load(String index, List<Alert> page, boolean lost) {
        String alias = AlertGenerations.writeAlias(index);
        return writer.add(alias, page, alert -> writer.document(alert, AlertFormat.TERMS))
                .chain(refused -> {
                    if (!lost && !refused.isEmpty()) {
                        Map.Entry<String, BadInput> first =
                                refused.entrySet().iterator().next();
                        throw new BadInput("The alert " + first.getKey() + " must be edited or deleted first: "
                                + first.getValue().getMessage());
                    }
                    return writer.add(
                                    alias,
                                    page.stream()
                                            .filter(alert -> refused.containsKey(alert.id()))
                                            .toList(),
                                    AlertDocument::unmatchable)
                            .replaceWithVoid();
                });
    }

    private Uni<Void> switchTo(Generation built) {
        return cluster.refresh(built.name())
                .chain(generations::look)
                .chain(view -> view.live().contains(built)
                        ? Uni.createFrom().voidItem()
                        : generations.switchOver(view.live(), built.name()));
    }

    private Uni<Void> giveUp(View view, String why) {
        if (view.building() == null) {
            return Uni.createFrom().voidItem();
        }
        LOG.warnf("The rebuild of the alert index is given up: %s", why);
        RebuildStatus failed = view.status().at(Phase.FAILED, view.status().copied(), clock.instant(), why);
        return generations
                .discard(view.live(), view.building().name())
                .chain(() -> Each.run(view.live(), 1, live -> generations.note(live.name(), failed)));
    }
}
