package dev.tipoff.delivery.alerts;

import dev.tipoff.core.check.OperationalCheck;
import dev.tipoff.search.alerts.AlertGenerations;
import dev.tipoff.search.alerts.AlertIndex;
import dev.tipoff.search.alerts.RebuildStatus;
import dev.tipoff.store.alerts.KnownIndices;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Locale;

@Singleton
class AlertIndexCheck implements OperationalCheck {

    private static final int ALERTS_NAMED = 5;

    private final AlertGenerations generations;
    private final KnownIndices known;
    private final AlertIndex index;
    private final AlertIndexUpgrade upgrade;

    AlertIndexCheck(AlertGenerations generations, KnownIndices known, AlertIndex index, AlertIndexUpgrade upgrade) {
        this.upgrade = upgrade;
        this.generations = generations;
        this.known = known;
        this.index = index;
    }

    @Override
    public String name() {
        return "alert-index";
    }

    @Override
    public Uni<List<String>> problems() {
        return generations
                .look()
                .chain(view -> view.live().isEmpty()
                        ? known.hasSubscribersAlone().map(unmigrated -> List.of(missing(view.status(), unmigrated)))
                        : known.requireAny()
                                .chain(() -> index.unmatchable(ALERTS_NAMED))
                                .chain(ids -> ids.isEmpty()
                                        ? upgrade.problems(view)
                                        : Uni.createFrom().item(unmatchable(ids))));
    }

    private static String missing(RebuildStatus rebuild, boolean unmigrated) {
        return unmigrated
                ? "The alert index is missing, and its alerts were never moved to Cassandra, so matching and mail wait."
                        + " Restore it from a snapshot. To go on without those alerts, run: tipoff rebuild"
                : String.format(
                        Locale.US,
                        "The alert index is missing, and matching waits until it has been rebuilt from Cassandra. Alerts so far: %,d."
                                + " If that does not grow, the log of notifier-service says why.",
                        rebuild.copied());
    }

    private static List<String> unmatchable(List<String> ids) {
        return List.of(
                "Some active alerts match nothing, since their queries were refused. Edit or delete them. The first are: "
                        + String.join(", ", ids));
    }
}
