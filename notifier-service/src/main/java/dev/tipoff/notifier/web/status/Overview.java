package dev.tipoff.notifier.web.status;

import dev.tipoff.notifier.deadletters.DeadLetters;
import dev.tipoff.notifier.metrics.CheckResults;
import dev.tipoff.search.feeds.FeedState;
import dev.tipoff.store.hold.Hold;
import io.quarkus.qute.TemplateData;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The install at one moment, as the status page shows it. */
@TemplateData
@TemplateData(target = FeedState.class)
@TemplateData(target = CheckResults.Result.class)
public record Overview(
        Instant now,
        List<CheckResults.Result> checks,
        StatusSection<Optional<Hold.State>> hold,
        StatusSection<Throughput.Flow> incoming,
        StatusSection<List<Throughput.Flow>> outgoing,
        StatusSection<Queues.QueueState> queues,
        StatusSection<Queues.Windows> windows,
        StatusSection<List<DeadLetters.Summary>> deadLetters,
        StatusSection<List<FeedState>> feeds,
        StatusSection<BroadAlerts.Top> broadest,
        StatusSection<List<CostlyAlerts.Costly>> costliest) {

    /** @param section the id of the part of the page that says more */
    @TemplateData
    public record Concern(String text, String section) {}

    /** Every window is overdue from its end until its drain is done. The Prometheus rule allows as long. */
    private static final Duration TIME_TO_DRAIN = Duration.ofMinutes(30);

    private static final int LONG_QUEUE = 1000;
    private static final int LONG_QUEUE_OF_BATCHES = 100;
    private static final int FEEDS_LISTED = 100;

    /** Those that fail come first. */
    public List<FeedState> listedFeeds() {
        return feeds.known().orElse(List.of()).stream()
                .sorted(Comparator.comparing(feed -> feed.lastError() == null))
                .limit(FEEDS_LISTED)
                .toList();
    }

    /** What an operator should look at, the gravest first. */
    public List<Concern> concerns() {
        List<Concern> all = new ArrayList<>();
        // Each of these asks one server alone.
        Stream.of(away(queues, "lag"), away(incoming, "throughput"), away(hold, "throughput"))
                .flatMap(Optional::stream)
                .forEach(all::add);
        if (all.isEmpty()) {
            Stream.of(
                            away(outgoing, "throughput"),
                            away(windows, "windows"),
                            away(deadLetters, "dead-letters"),
                            away(feeds, "feeds"),
                            away(broadest, "broadest"),
                            away(costliest, "costliest"))
                    .flatMap(Optional::stream)
                    .forEach(all::add);
        }
        // Where a server is away, the checks that need it would only say so again.
        boolean serversAnswer = all.isEmpty();
        all.addAll(
                0,
                checks.stream()
                        .filter(check -> check.checked() || serversAnswer)
                        .flatMap(check -> check.problems().stream())
                        .distinct()
                        .map(problem -> new Concern(problem, "checks"))
                        .toList());
        hold.known()
                .flatMap(state -> state)
                .ifPresent(state -> all.add(new Concern(
                        ("All delivery was put on hold " + Figures.distance(state.since(), now) + ". " + state.reason())
                                .strip(),
                        "lag")));
        for (Queues.Lag lag : queues.known().map(Queues.QueueState::lags).orElse(List.of())) {
            if (lag.consumers() == 0) {
                all.add(new Concern("No instance reads " + lag.topic() + ".", "lag"));
            } else if (lag.records() >= (lag.batched() ? LONG_QUEUE_OF_BATCHES : LONG_QUEUE)) {
                all.add(new Concern(Figures.count(lag.records()) + " records wait in " + lag.topic() + ".", "lag"));
            }
        }
        windows.known()
                .flatMap(found -> found.overdue().stream().findFirst())
                .filter(oldest -> oldest.end().plus(TIME_TO_DRAIN).isBefore(now))
                .ifPresent(oldest -> all.add(new Concern(
                        "A window that ended " + Figures.distance(oldest.end(), now) + " is not drained.", "windows")));
        long letters = deadLetters.known().orElse(List.of()).stream()
                .mapToLong(DeadLetters.Summary::waiting)
                .sum();
        if (letters > 0) {
            all.add(new Concern(Figures.counted(letters, "dead letter waits.", "dead letters wait."), "dead-letters"));
        }
        long failing = feeds.known().orElse(List.of()).stream()
                .filter(feed -> feed.lastError() != null)
                .count();
        if (failing > 0) {
            all.add(new Concern(Figures.counted(failing, "feed is failing.", "feeds are failing."), "feeds"));
        }
        return all;
    }

    private static Optional<Concern> away(StatusSection<?> reading, String section) {
        return Optional.ofNullable(reading.problem()).map(problem -> new Concern(problem, section));
    }
}
