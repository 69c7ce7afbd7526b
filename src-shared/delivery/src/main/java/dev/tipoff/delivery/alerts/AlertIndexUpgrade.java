package dev.tipoff.delivery.alerts;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.messaging.backlog.OlderPrograms;
import dev.tipoff.search.alerts.AlertGenerations.View;
import dev.tipoff.search.alerts.AlertIndex;
import dev.tipoff.search.alerts.AlertRebuild;
import dev.tipoff.search.alerts.RebuildStatus;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.alerts.KnownIndices;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Rebuilds an alert index whose alerts have had another analysis than they would get now. The old index matches until the
 * new one is whole. Programs of the release before could not use the new one, so it waits until they are gone.
 */
@Singleton
class AlertIndexUpgrade {

    private static final Duration AFTER_FAILURE = Duration.ofMinutes(1);
    private static final String WAITS = "Alerts match by their earlier analysis, and may miss word forms. ";

    private final AlertIndex index;
    private final AlertRebuild rebuild;
    private final AlertStore store;
    private final KnownIndices known;
    private final OlderPrograms older;
    private final Clock clock;

    AlertIndexUpgrade(
            AlertIndex index,
            AlertRebuild rebuild,
            AlertStore store,
            KnownIndices known,
            OlderPrograms older,
            Clock clock) {
        this.index = index;
        this.rebuild = rebuild;
        this.store = store;
        this.known = known;
        this.older = older;
        this.clock = clock;
    }

    /** Says whether one is under way. */
    Uni<Boolean> startIfDue(View view) {
        return index.needsRebuild().chain(needed -> {
            if (!needed || view.building() != null || hasJustFailed(view.status())) {
                return Uni.createFrom().item(needed && view.building() != null);
            }
            return older.hosts()
                    .chain(hosts -> hosts.isEmpty()
                            ? rebuild.startIfStill(view, store, known::add).replaceWith(true)
                            : Uni.createFrom().item(false));
        });
    }

    /** What keeps one from starting or from succeeding. */
    Uni<List<String>> problems(View view) {
        return index.needsRebuild().chain(needed -> {
            if (!needed || view.building() != null) {
                return Uni.createFrom().item(List.<String>of());
            }
            if (view.status().state() == RebuildStatus.Phase.FAILED) {
                return Uni.createFrom()
                        .item(List.of(WAITS + "The rebuild that mends this is tried again each minute. It failed: "
                                + view.status().detail()));
            }
            return older.hosts()
                    .map(hosts -> hosts.isEmpty()
                            ? List.<String>of()
                            : List.of(WAITS
                                    + "Their index is rebuilt once no service of an older release runs. Stop those at "
                                    + String.join(", ", hosts) + "."));
        });
    }

    private boolean hasJustFailed(RebuildStatus status) {
        Instant at = requireNonNullElse(status.updatedAt(), Instant.EPOCH);
        return status.state() == RebuildStatus.Phase.FAILED
                && at.plus(AFTER_FAILURE).isAfter(clock.instant());
    }
}
