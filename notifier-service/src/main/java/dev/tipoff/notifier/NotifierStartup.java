package dev.tipoff.notifier;

import dev.tipoff.core.install.Startup;
import dev.tipoff.core.stores.StoreMarks;
import dev.tipoff.delivery.alerts.AlertIndexRepair;
import dev.tipoff.messaging.backlog.OlderPrograms;
import dev.tipoff.messaging.topics.TopicSchema;
import dev.tipoff.notifier.consume.MailConsumers;
import dev.tipoff.notifier.consume.SeenConsumer;
import dev.tipoff.notifier.consume.WebhookConsumers;
import dev.tipoff.search.client.Indices;
import dev.tipoff.store.cassandra.CassandraSchema;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduler;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class NotifierStartup {

    void start(
            @Observes StartupEvent event,
            NotifierSettings settings,
            Startup startup,
            Scheduler scheduler,
            TopicSchema topics,
            Indices indices,
            CassandraSchema tables,
            StoreMarks marks,
            AlertIndexRepair alertIndex,
            OlderPrograms older,
            MailConsumers mail,
            WebhookConsumers webhooks,
            SeenConsumer seen) {
        startup.await(List.of(topics::install, indices::install, tables::install));
        startup.await(List.of(marks::install));
        scheduler.resume();
        startup.await(List.of(alertIndex::install));
        if (settings.consumersEnabled()) {
            older.afterOlderNotifiers(() -> {
                mail.start();
                webhooks.start();
                seen.start();
            });
        }
    }

    /** Before the clients close. */
    void stop(@Observes @Priority(1) ShutdownEvent event, Scheduler scheduler) {
        scheduler.pause();
    }
}
