package dev.tipoff.messaging.backlog;

import dev.tipoff.core.flow.Each;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.Subscriptions;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** Finds the services that still run a release whose analysis was Elasticsearch's, among the members of our groups. */
@Singleton
public class OlderPrograms {

    /** The connector's {@code client-id-prefix}, which they lack. */
    private static final String NEWER = "tipoff2-";

    private final KafkaCluster kafka;
    private final Subscriptions subscriptions;

    OlderPrograms(KafkaCluster kafka, Subscriptions subscriptions) {
        this.kafka = kafka;
        this.subscriptions = subscriptions;
    }

    public Uni<List<String>> hosts() {
        return Each.map(subscriptions.withNews(), 4, read -> hostsIn(read.group()))
                .map(hosts ->
                        hosts.stream().flatMap(List::stream).distinct().sorted().toList());
    }

    private Uni<List<String>> hostsIn(String group) {
        return kafka.ask(admin -> admin.describeConsumerGroups(List.of(group)).all())
                .map(groups -> groups.values().stream()
                        .map(ConsumerGroupDescription::members)
                        .flatMap(members -> members.stream())
                        .filter(member -> !member.clientId().startsWith(NEWER))
                        .map(member -> member.host().replace("/", ""))
                        .toList())
                .onFailure(GroupIdNotFoundException.class)
                .recoverWithItem(List.<String>of());
    }
}
