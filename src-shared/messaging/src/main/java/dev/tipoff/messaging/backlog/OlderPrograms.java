package dev.tipoff.messaging.backlog;

import dev.tipoff.core.check.OperationalCheck;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Pause;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.messaging.topics.DeliveryQueue;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.Subscriptions;
import dev.tipoff.messaging.topics.Topics;
import io.quarkus.runtime.Quarkus;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** Finds the services that still run format version 1, among the members of our groups. */
@Singleton
public class OlderPrograms implements OperationalCheck {
    private static final Logger LOG = Logger.getLogger(OlderPrograms.class);
    private static final Duration LOOK_EVERY = Duration.ofSeconds(3);

    /** The connector's {@code client-id-prefix}, which they lack. */
    private static final String NEWER = "tipoff2-";

    private final KafkaCluster kafka;
    private final Subscriptions subscriptions;
    private final Topics topics;

    /** Where an operator has set another, the services must not wait for each other. */
    private final String ownPrefix;

    OlderPrograms(
            KafkaCluster kafka,
            Subscriptions subscriptions,
            Topics topics,
            @ConfigProperty(name = "mp.messaging.connector.smallrye-kafka.client-id-prefix") String ownPrefix) {
        this.kafka = kafka;
        this.subscriptions = subscriptions;
        this.topics = topics;
        this.ownPrefix = ownPrefix;
    }

    public Uni<List<String>> hosts() {
        return Each.map(subscriptions.withNews(), 4, read -> hostsIn(read.group()))
                .map(hosts ->
                        hosts.stream().flatMap(List::stream).distinct().sorted().toList());
    }

    /** An older notifier cannot read a batch of matches, and does not know all the places of a claim. */
    public void afterOlderNotifiers(Runnable start) {
        RetryPolicy.STANDARD
                .with(this::problems)
                .invoke(problems -> problems.forEach(LOG::warn))
                .call(problems -> Pause.of(problems.isEmpty() ? Duration.ZERO : LOOK_EVERY))
                .repeat()
                .until(List::isEmpty)
                .onItem()
                .ignoreAsUni()
                .subscribe()
                .with(gone -> start.run(), failure -> {
                    LOG.fatal("Kafka does not say which notifiers run. Exiting, so that it is asked anew.", failure);
                    Quarkus.asyncExit(1);
                });
    }

    @Override
    public String name() {
        return "upgrade";
    }

    @Override
    public Uni<List<String>> problems() {
        return hostsIn(topics.notifierGroup(DeliveryQueue.MAIL))
                .map(hosts -> hosts.isEmpty()
                        ? List.of()
                        : List.of(
                                "This release begins to match and deliver once no notifier of an older one runs. Stop those at "
                                        + String.join(", ", hosts) + "."));
    }

    private Uni<List<String>> hostsIn(String group) {
        return kafka.ask(admin -> admin.describeConsumerGroups(List.of(group)).all())
                .map(groups -> groups.values().stream()
                        .map(ConsumerGroupDescription::members)
                        .flatMap(members -> members.stream())
                        .filter(member -> !member.clientId().startsWith(NEWER)
                                && !member.clientId().startsWith(ownPrefix))
                        .map(member -> member.host().replace("/", ""))
                        .toList())
                .onFailure(GroupIdNotFoundException.class)
                .recoverWithItem(List.<String>of());
    }
}
