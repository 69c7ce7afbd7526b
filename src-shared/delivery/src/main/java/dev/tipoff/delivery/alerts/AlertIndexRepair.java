package dev.tipoff.delivery.alerts;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertPages;
import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.search.alerts.AlertGenerations;
import dev.tipoff.search.alerts.AlertGenerations.Generation;
import dev.tipoff.search.alerts.AlertGenerations.View;
import dev.tipoff.search.alerts.AlertIndex;
import dev.tipoff.search.alerts.AlertIndexWriter;
import dev.tipoff.search.alerts.AlertRebuild;
import dev.tipoff.search.alerts.RebuildStatus;
import dev.tipoff.store.alerts.AlertChangeLog;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.alerts.KnownIndices;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Sees to it that there is an alert index, and that it holds what Cassandra does. Any number of processes may do so at
 * once.
 */
@Singleton
public class AlertIndexRepair {

    private static final Logger LOG = Logger.getLogger(AlertIndexRepair.class);
    private static final int PAGE = 1000;
    /** A start goes on after about 20 seconds, so that a large install can say what it is doing. */
    private static final RetryPolicy AT_START =
            RetryPolicy.times(40, new Backoff(Duration.ofMillis(50), Duration.ofMillis(500)));

    private final AlertStore store;
    private final AlertChangeLog changes;
    private final KnownIndices known;
    private final AlertIndex index;
    private final AlertIndexWriter writer;
    private final AlertGenerations generations;
    private final AlertRebuild rebuild;
    private final AlertIndexUpgrade upgrade;
    private final AtomicBoolean migrating = new AtomicBoolean();

    AlertIndexRepair(
            AlertStore store,
            AlertChangeLog changes,
            KnownIndices known,
            AlertIndex index,
            AlertIndexWriter writer,
            AlertGenerations generations,
            AlertRebuild rebuild,
            AlertIndexUpgrade upgrade) {
        this.upgrade = upgrade;
        this.store = store;
        this.changes = changes;
        this.known = known;
        this.index = index;
        this.writer = writer;
        this.generations = generations;
        this.rebuild = rebuild;
    }

    /** Waits a while for the index, unless Cassandra's keyspace is lost. */
    public Uni<Void> install() {
        return AT_START.repeatWhile(underWay -> underWay, this::restore)
                .onFailure(Outage::isMissing)
                .recoverWithNull()
                .replaceWithVoid();
    }

    /** Begins what the index needs, in the background. Says whether a migration, an upgrade or the build of a lost one is under way. */
    public Uni<Boolean> restore() {
        // In this order: an index is known before it is in use.
        return generations.look().call(rebuild::tidy).chain(view -> known.all().chain(ids -> restore(view, ids)));
    }

    /** Gives the index the writes whose process died, or found Elasticsearch away. */
    public Uni<Void> catchUp() {
        return changes.workOff(ids -> writer.repair(ids, store));
    }

    /** For an operator. */
    public Uni<RebuildStatus> rebuild() {
        return generations
                .look()
                // Before a migration has ended, the new index would replace the only whole copy.
                .call(view -> view.live().isEmpty() ? Uni.createFrom().voidItem() : known.requireAny())
                .chain(() -> rebuild.start(store, known::add));
    }

    private Uni<Boolean> restore(View view, Set<String> knownIds) {
        if (view.live().isEmpty()) {
            return known.hasSubscribersAlone()
                    .chain(lostBeforeMigration -> lostBeforeMigration
                            ? Uni.createFrom().item(false)
                            : rebuild.startIfMissing(store, known::add).replaceWith(true));
        }
        if (knownIds.isEmpty()) {
            migrate(view.live().get(0));
            return Uni.createFrom().item(true);
        }
        List<Generation> outdated = view.live().stream()
                .filter(live -> !knownIds.contains(live.id()))
                .toList();
        outdated.forEach(
                each -> LOG.warnf("%s was not made from the alerts in Cassandra, and is removed.", each.name()));
        return outdated.isEmpty()
                ? upgrade.startIfDue(view)
                : Each.run(outdated, 1, generations::remove).replaceWith(true);
    }

    /** Copies the alerts of an install whose index has their only copy. */
    private void migrate(Generation source) {
        if (migrating.getAndSet(true)) {
            return;
        }
        LOG.infof("Moving the alerts of %s to Cassandra.", source.name());
        RetryPolicy.STANDARD
                .with(() -> generations.takeOver(source))
                .chain(() -> AlertPages.each(
                        after -> RetryPolicy.STANDARD.with(() -> nextPage(after)),
                        page -> RetryPolicy.STANDARD.with(() -> store.migrate(page))))
                .chain(() -> RetryPolicy.STANDARD.with(() -> known.add(source.id())))
                .eventually(() -> migrating.set(false))
                .subscribe()
                .with(
                        done -> LOG.info("The alerts are in Cassandra."),
                        failure -> LOG.error("Moving the alerts failed, and is begun again.", failure));
    }

    /** None once another process has finished, since readers may be erasing their alerts by then. */
    private Uni<List<Alert>> nextPage(@Nullable String afterId) {
        return known.all()
                .chain(ids -> ids.isEmpty()
                        ? index.list(afterId, PAGE)
                        : Uni.createFrom().item(List.<Alert>of()));
    }
}
