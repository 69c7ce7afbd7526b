package dev.tipoff.percolator;

import dev.tipoff.core.install.Startup;
import dev.tipoff.messaging.topics.TopicSchema;
import dev.tipoff.percolator.feeds.FeedPoller;
import dev.tipoff.search.client.Indices;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduler;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class PercolatorStartup {

    void start(
            @Observes StartupEvent event,
            Startup startup,
            TopicSchema topics,
            Indices indices,
            NewsPipeline pipeline,
            FeedPoller feeds,
            Scheduler scheduler) {
        startup.await(List.of(topics::install, () -> indices.install().chain(indices::warnOfLowClauseLimit)));
        pipeline.start();
        feeds.start();
        scheduler.resume();
    }

    /** Before the clients close. */
    void stop(@Observes @Priority(1) ShutdownEvent event, Scheduler scheduler) {
        scheduler.pause();
    }
}
