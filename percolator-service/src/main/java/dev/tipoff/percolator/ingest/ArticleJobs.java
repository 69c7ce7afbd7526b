package dev.tipoff.percolator.ingest;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tipoff.core.flow.BackgroundJob;
import dev.tipoff.messaging.backlog.WindowTopics;
import dev.tipoff.percolator.PercolatorSettings;
import dev.tipoff.search.articles.ArticleUpkeep;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.time.Clock;
import java.util.Optional;

/** The periodic work on the article index. It is made before the pipeline starts, so that a wrong retention stops that. */
@Singleton
@Startup(Interceptor.Priority.APPLICATION)
class ArticleJobs {

    private final ArticleUpkeep upkeep;
    private final WindowTopics windows;
    private final Optional<ArticleRetention> retention;
    private final Counter expired;
    private final Clock clock;

    ArticleJobs(
            ArticleUpkeep upkeep,
            WindowTopics windows,
            PercolatorSettings settings,
            MeterRegistry metrics,
            Clock clock) {
        this.upkeep = upkeep;
        this.windows = windows;
        this.retention = settings.retention().map(length -> ArticleRetention.of(length, settings.editWindow()));
        this.expired = metrics.counter("tipoff.articles.expired");
        this.clock = clock;
    }

    @Scheduled(every = "10s", concurrentExecution = SKIP)
    Uni<Void> expire() {
        return BackgroundJob.run(
                "Expiring articles",
                () -> retention.map(this::expire).orElse(Uni.createFrom().voidItem()));
    }

    /** It never ends, since an instance of the release before may still be storing articles. */
    @Scheduled(every = "10s", concurrentExecution = SKIP)
    Uni<Void> analyseAgain() {
        return BackgroundJob.run(
                "Analysing stored articles again", () -> upkeep.analyseAgain().replaceWithVoid());
    }

    private Uni<Void> expire(ArticleRetention kept) {
        return windows.backlogs(window -> window.hasEnded(clock.instant()))
                .chain(ended -> upkeep.expire(kept.cutoff(clock.instant(), ended), clock.instant()))
                .invoke(count -> expired.increment(count))
                .replaceWithVoid();
    }
}
