package dev.tipoff.percolator.feeds;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.Set;

/** Counts polls and articles by their feed. Each label takes memory here and in Prometheus, so there is a limit. */
@Singleton
class FeedMetrics {

    private static final int MOST_LABELS_FROM_API = 200;

    private final MeterRegistry registry;
    private final Set<String> labelled = new HashSet<>();

    FeedMetrics(MeterRegistry registry) {
        this.registry = registry;
    }

    void countPoll(FeedSource source, String outcome) {
        registry.counter("tipoff.feed.polls", "feed", label(source), "outcome", outcome)
                .increment();
    }

    void countArticle(FeedSource source, String outcome) {
        registry.counter("tipoff.feed.articles", "feed", label(source), "outcome", outcome)
                .increment();
    }

    /** Gives what ends the measurement. */
    Runnable timePoll(FeedSource source) {
        Timer.Sample began = Timer.start(registry);
        return () -> began.stop(registry.timer("tipoff.feed.duration", "feed", label(source)));
    }

    private synchronized String label(FeedSource source) {
        if (source.isFromApi() && labelled.size() < MOST_LABELS_FROM_API) {
            labelled.add(source.name());
        }
        return !source.isFromApi() || labelled.contains(source.name()) ? source.name() : "(others)";
    }
}
