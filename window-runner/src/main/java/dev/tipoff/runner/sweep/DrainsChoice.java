package dev.tipoff.runner.sweep;

import dev.tipoff.core.install.Prefix;
import dev.tipoff.messaging.topics.KafkaCluster;
import io.fabric8.kubernetes.client.KubernetesClient;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;

@Singleton
class DrainsChoice {

    @Produces
    @Singleton
    Drains drains(SweepSettings settings, Prefix prefix, KafkaCluster kafka, Provider<KubernetesClient> cluster) {
        return switch (settings.drains()) {
            case PROCESSES -> new ChildDrains(kafka, prefix);
            case JOBS -> new JobDrains(cluster.get(), prefix, settings.jobTemplate());
        };
    }
}
