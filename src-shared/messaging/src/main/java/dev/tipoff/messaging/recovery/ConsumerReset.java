package dev.tipoff.messaging.recovery;

import dev.tipoff.core.flow.Each;
import dev.tipoff.messaging.topics.Subscriptions;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.mutiny.Uni;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import io.smallrye.reactive.messaging.kafka.KafkaConsumerRebalanceListener;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jboss.logging.Logger;

/**
 * Has a channel read a topic from its start once that was deleted and created again. Left alone, the consumer would keep
 * its old position, and the connector would commit no offset below the old one. Only a rebalance clears the latter.
 */
@Singleton
@Identifier(ConsumerReset.NAME)
class ConsumerReset implements KafkaConsumerRebalanceListener {

    static final String NAME = "consumer-reset";

    private static final Logger LOG = Logger.getLogger(ConsumerReset.class);

    private final Subscriptions subscriptions;
    private final KafkaClientService clients;
    private final Map<String, Uuid> reading = new ConcurrentHashMap<>();
    private final Set<String> replaced = ConcurrentHashMap.newKeySet();

    ConsumerReset(Subscriptions subscriptions, KafkaClientService clients) {
        this.subscriptions = subscriptions;
        this.clients = clients;
    }

    Uni<Void> resetWhereReplaced(Map<String, Uuid> atStart, Map<String, Uuid> now) {
        return Each.run(subscriptions.byChannel().entrySet(), 1, channel -> {
            String topic = channel.getValue().topic();
            Uuid id = now.get(topic);
            if (id == null || id.equals(reading.getOrDefault(topic, atStart.get(topic)))) {
                return Uni.createFrom().voidItem();
            }
            replaced.add(topic);
            return Each.run(
                            clients.getConsumers(channel.getKey()),
                            1,
                            client -> client.runOnPollingThread(consumer -> {
                                consumer.enforceRebalance("its topic was created again");
                            }))
                    .invoke(() -> reading.put(topic, id));
        });
    }

    /** After the revocation, at which the connector may have committed offsets of the old topic. */
    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> assigned) {
        List<TopicPartition> partitions = assigned.stream()
                .filter(partition -> replaced.contains(partition.topic()))
                .toList();
        if (partitions.isEmpty()) {
            return;
        }
        consumer.seekToBeginning(partitions);
        try {
            consumer.commitSync(partitions.stream()
                    .collect(Collectors.toMap(partition -> partition, partition -> new OffsetAndMetadata(0))));
            replaced.remove(partitions.get(0).topic());
        } catch (KafkaException e) {
            LOG.debugf(e, "The offsets of %s are reset at the next rebalance", partitions);
            reading.put(partitions.get(0).topic(), Uuid.ZERO_UUID);
        }
    }
}
