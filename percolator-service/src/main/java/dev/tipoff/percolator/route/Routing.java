package dev.tipoff.percolator.route;

import dev.tipoff.core.schedule.Window;
import dev.tipoff.percolator.ingest.VersionDecision;
import dev.tipoff.search.alerts.Route;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which of one destination's matching alerts share a record: those that are told at once, and those of each window. */
record Routing(List<Route> immediate, Map<Window, List<Route>> windows) {
    static Routing of(List<Route> routes, VersionDecision.Alerting alerting, Instant now) {
        List<Route> immediate = new ArrayList<>();
        Map<Window, List<Route>> windows = new HashMap<>();
        for (Route route : routes) {
            if (route.schedule().isImmediate()) {
                immediate.add(route);
            } else if (!alerting.repeat()
                    || !route.schedule().windowAt(alerting.at()).hasEnded(now)) {
                // An earlier digest may only have counted this content, so the ledger could not stop its repeat.
                windows.computeIfAbsent(route.schedule().windowAt(now), window -> new ArrayList<>())
                        .add(route);
            }
        }
        return new Routing(immediate, windows);
    }
}
