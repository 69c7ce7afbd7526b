package dev.tipoff.percolator;

import dev.tipoff.core.install.Startup;
import dev.tipoff.core.stores.StoreMarks;
import dev.tipoff.messaging.backlog.OlderPrograms;
import dev.tipoff.messaging.topics.TopicSchema;
import dev.tipoff.percolator.feeds.FeedPoller;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.percolate.IndexCheck;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduler;
import io.smallrye.mutiny.Uni;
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
            IndexCheck check,
            StoreMarks marks,
            OlderPrograms older,
            NewsPipeline pipeline,
            FeedPoller feeds,
            Scheduler scheduler) {
        startup.await(List.of(
                topics::install,
                () -> indices.install().chain(check::requirePercolation).chain(indices::warnOfLowClauseLimit)));
        startup.await(List.of(() -> marks.isNewInstall()
                .chain(isNew -> isNew
                        ? indices.createArticles().chain(indices::createFeeds)
                        : Uni.createFrom().voidItem())));
        older.afterOlderNotifiers(pipeline::start);
        feeds.start();
        scheduler.resume();
    }

    /** Before the clients close. */
    void stop(@Observes @Priority(1) ShutdownEvent event, Scheduler scheduler) {
        scheduler.pause();
    }
}
