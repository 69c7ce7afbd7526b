package dev.tipoff.percolator.match;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.publish.MatchPublisher;
import dev.tipoff.messaging.records.Saturation;
import dev.tipoff.percolator.PercolatorSettings;
import dev.tipoff.search.alerts.AlertIndex;
import dev.tipoff.search.alerts.Route;
import dev.tipoff.search.client.Stored;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.stream.Stream;

/**
 * Takes an alert out of percolation for the rest of a window in which it has matched far more than a digest lists.
 *
 * <p>Each instance counts for itself, and only for the alerts that match most often. A count that is lost puts the
 * saving off and does no other harm.
 */
@Singleton
public class SaturationTracker {

    private record MatchCount(Window window, int matches) {}

    private static final int ALERTS_COUNTED = 50_000;
    private static final int MARKS_AT_ONCE = 32;

    private final AlertIndex alerts;
    private final MatchPublisher publisher;
    private final Clock clock;
    private final int threshold;
    private final Counter saturations;
    private final Cache<String, MatchCount> counts = Caffeine.newBuilder()
            .maximumSize(ALERTS_COUNTED)
            .executor(Runnable::run)
            .build();

    SaturationTracker(
            AlertIndex alerts,
            MatchPublisher publisher,
            Clock clock,
            PercolatorSettings settings,
            MeterRegistry metrics) {
        this.alerts = alerts;
        this.publisher = publisher;
        this.clock = clock;
        this.threshold = settings.saturation();
        this.saturations = metrics.counter("tipoff.saturations");
    }

    public Uni<Void> count(Window window, Stream<Route> matched) {
        return Each.run(
                matched.map(Route::alertId)
                        .filter(alertId -> threshold > 0 && reachesThreshold(alertId, window))
                        .toList(),
                MARKS_AT_ONCE,
                alertId -> RetryPolicy.STANDARD.with(() -> alerts.get(alertId)
                        .chain(found -> found.map(this::saturate)
                                .orElse(Uni.createFrom().voidItem()))));
    }

    /** The count starts again once it has. */
    private boolean reachesThreshold(String alertId, Window window) {
        return counts.asMap().compute(alertId, (id, before) -> {
                    int matches = before != null && before.window().equals(window) ? before.matches() + 1 : 1;
                    return matches >= threshold ? null : new MatchCount(window, matches);
                })
                == null;
    }

    /** The digest is told first. It then searches the skipped span even if an edit has cleared the mark since. */
    private Uni<Void> saturate(Stored<Alert> stored) {
        Alert alert = stored.value();
        // A search for all the entries of a list may be more than the cluster allows.
        if (!alert.isActive()
                || alert.schedule().isImmediate()
                || !alert.parse().lists().isEmpty()) {
            return Uni.createFrom().voidItem();
        }
        Instant from = clock.instant();
        Window window = alert.schedule().windowAt(from);
        // An urgent article goes into the window that there would be without quiet hours, and must be matched for that.
        if (!window.equals(alert.schedule().withQuietHours(null).windowAt(from))) {
            return Uni.createFrom().voidItem();
        }
        return publisher
                .toWindow(
                        window,
                        new Saturation(alert.subscriberId(), alert.id(), from, window.end(), alert.destination()))
                .chain(() -> alerts.saturate(stored, from, window.end()))
                .invoke(marked -> saturations.increment(marked ? 1 : 0))
                .replaceWithVoid();
    }
}
