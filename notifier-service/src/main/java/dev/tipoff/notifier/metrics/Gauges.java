package dev.tipoff.notifier.metrics;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tipoff.core.flow.BackgroundJob;
import dev.tipoff.core.flow.Each;
import dev.tipoff.messaging.backlog.WindowTopics;
import dev.tipoff.notifier.deadletters.DeadLetters;
import dev.tipoff.search.alerts.AlertIndex;
import dev.tipoff.search.articles.ArticleUpkeep;
import dev.tipoff.store.hold.Hold;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * The install's backlogs as gauges. A scrape reads what was measured last, which stays as it is during an outage:
 * {@code tipoff_measurement_age_seconds} then shows how old it is.
 */
@Singleton
public class Gauges {
    private record Series(String name, Tags tags) {}

    private final MeterRegistry metrics;
    private final ConsumedTopics consumedTopics;
    private final WindowTopics windows;
    private final DeadLetters deadLetters;
    private final Hold hold;
    private final CheckResults checks;
    private final Clock clock;
    private final AlertIndex alerts;
    private final ArticleUpkeep articles;

    private final Map<String, AtomicLong> measuredAt = new ConcurrentHashMap<>();
    private final Map<Series, AtomicLong> values = new ConcurrentHashMap<>();

    Gauges(
            MeterRegistry metrics,
            ConsumedTopics consumedTopics,
            WindowTopics windows,
            DeadLetters deadLetters,
            Hold hold,
            CheckResults checks,
            Clock clock,
            AlertIndex alerts,
            ArticleUpkeep articles) {
        this.articles = articles;
        this.alerts = alerts;
        this.metrics = metrics;
        this.consumedTopics = consumedTopics;
        this.windows = windows;
        this.deadLetters = deadLetters;
        this.hold = hold;
        this.checks = checks;
        this.clock = clock;
    }

    // Each is a job of its own, so that a server that is away holds up only its own measurements.

    @Scheduled(every = "5s", concurrentExecution = SKIP)
    Uni<Void> lag() {
        return measure("lag", this::measureLag);
    }

    @Scheduled(every = "5s", concurrentExecution = SKIP)
    Uni<Void> windows() {
        return measure("windows", this::measureWindows);
    }

    @Scheduled(every = "5s", concurrentExecution = SKIP)
    Uni<Void> deadLetters() {
        return measure("dead-letters", this::measureDeadLetters);
    }

    @Scheduled(every = "5s", concurrentExecution = SKIP)
    Uni<Void> hold() {
        return measure("hold", this::measureHold);
    }

    @Scheduled(every = "20s", concurrentExecution = SKIP)
    Uni<Void> analysis() {
        return measure(
                "analysis",
                () -> outdated("alerts", alerts.outdated()).chain(() -> outdated("articles", articles.outdated())));
    }

    @Scheduled(every = "5s", concurrentExecution = SKIP)
    Uni<Void> problems() {
        return checks.all().invoke(results -> results.forEach(this::note)).replaceWithVoid();
    }

    private Uni<Void> measure(String name, Supplier<Uni<Void>> step) {
        AtomicLong last = measuredAt.computeIfAbsent(name, this::startAge);
        return BackgroundJob.run("Measuring " + name, () -> step.get().invoke(() -> last.set(clock.millis())));
    }

    private AtomicLong startAge(String name) {
        AtomicLong last = new AtomicLong(clock.millis());
        Gauge.builder("tipoff.measurement.age.seconds", () -> (clock.millis() - last.get()) / 1000)
                .tag("of", name)
                .register(metrics);
        return last;
    }

    private Uni<Void> measureLag() {
        return Each.run(
                consumedTopics.all(),
                2,
                read -> consumedTopics
                        .lag(read)
                        .invoke(lag -> set("tipoff.lag", Tags.of("topic", read.topic(), "group", read.group()), lag))
                        .replaceWithVoid());
    }

    private Uni<Void> measureWindows() {
        Instant now = clock.instant();
        return windows.backlogs(window -> window.hasEnded(now))
                .map(ended ->
                        ended.stream().filter(backlog -> backlog.lag() > 0).toList())
                .invoke(overdue -> {
                    Instant oldest =
                            overdue.isEmpty() ? now : overdue.get(0).window().end();
                    set("tipoff.windows.overdue", Tags.empty(), overdue.size());
                    set(
                            "tipoff.windows.oldest.overdue.seconds",
                            Tags.empty(),
                            Duration.between(oldest, now).toSeconds());
                })
                .replaceWithVoid();
    }

    private Uni<Void> measureDeadLetters() {
        return Each.run(
                deadLetters.topics(),
                1,
                topic -> deadLetters
                        .count(topic)
                        .invoke(count -> set("tipoff.dead.letters.waiting", Tags.of("topic", topic), count))
                        .replaceWithVoid());
    }

    private Uni<Void> outdated(String what, Uni<Long> count) {
        return count.invoke(left -> set("tipoff.analysis.outdated", Tags.of("of", what), left))
                .replaceWithVoid();
    }

    private Uni<Void> measureHold() {
        return hold.state()
                .invoke(state -> set("tipoff.delivery.held", Tags.empty(), state.isPresent() ? 1 : 0))
                .replaceWithVoid();
    }

    private void note(CheckResults.Result result) {
        AtomicLong last = measuredAt.computeIfAbsent(result.name(), this::startAge);
        if (result.checked()) {
            last.set(clock.millis());
            set(
                    "tipoff.problems",
                    Tags.of("check", result.name()),
                    result.problems().size());
        }
    }

    /** A series appears with its first value, so none ever shows a zero that was not measured. */
    private void set(String name, Tags tags, long value) {
        values.computeIfAbsent(new Series(name, tags), series -> {
                    AtomicLong holder = new AtomicLong(value);
                    Gauge.builder(name, holder::get).tags(tags).register(metrics);
                    return holder;
                })
                .set(value);
    }
}
