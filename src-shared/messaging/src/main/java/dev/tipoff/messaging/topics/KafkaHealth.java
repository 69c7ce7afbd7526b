package dev.tipoff.messaging.topics;

import io.smallrye.health.api.AsyncHealthCheck;
import io.smallrye.health.api.Wellness;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheckResponse;

/** Shown under /q/health, and no part of readiness: what does not need Kafka goes on without it. */
@Wellness
@Singleton
class KafkaHealth implements AsyncHealthCheck {

    private final KafkaCluster kafka;

    KafkaHealth(KafkaCluster kafka) {
        this.kafka = kafka;
    }

    @Override
    public Uni<HealthCheckResponse> call() {
        return kafka.ping()
                .replaceWith(HealthCheckResponse.up("kafka"))
                .onFailure()
                .recoverWithItem(HealthCheckResponse.down("kafka"));
    }
}
