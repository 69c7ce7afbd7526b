package dev.tipoff.messaging.publish;

import io.smallrye.reactive.messaging.ClientCustomizer;
import jakarta.inject.Singleton;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.eclipse.microprofile.config.Config;

/**
 * Gives the Kafka producer its retries back. The connector reads the same setting, and wraps each record in retries of
 * its own unless that is 0. They would add nothing to the producer's and the caller's, and cost memory for every match.
 */
@Singleton
class ProducerRetries implements ClientCustomizer<Map<String, Object>> {

    @Override
    public Map<String, Object> customize(String channel, Config channelConfig, Map<String, Object> client) {
        if (channel.equals("outbox")) {
            client.put(ProducerConfig.RETRIES_CONFIG, Integer.MAX_VALUE);
        }
        return client;
    }
}
