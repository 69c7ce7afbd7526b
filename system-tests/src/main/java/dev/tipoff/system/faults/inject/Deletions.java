package dev.tipoff.system.faults.inject;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.faults.FaultInstall;
import dev.tipoff.system.install.Kafka;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;

/** Deletes an install's data, as an operator might by mistake. Each says what it deleted, and fails if there is none. */
record Deletions(FaultInstall faultInstall) {

    /** Long enough for the window to be open still when its topic has gone. */
    private static final Duration LEAST_LEFT = Duration.ofSeconds(3);

    String alertIndex() {
        String alias = faultInstall.install().prefix() + "tipoff-alerts";
        String server = "http://" + faultInstall.address(Target.ELASTICSEARCH) + "/";
        String index = Json.read(Http.body(Http.to(server + "_alias/" + alias)), JsonNode.class)
                .fieldNames()
                .next();
        Http.body(Http.to(server + index).DELETE());
        return index;
    }

    String openWindow() {
        Kafka kafka = faultInstall.install().kafka();
        String earliest = "hourly_" + Instant.now().plus(LEAST_LEFT).toEpochMilli();
        String topic = kafka.topics().stream()
                .filter(name -> name.startsWith("hourly_") && name.compareTo(earliest) > 0 && kafka.size(name) > 0)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        long records = kafka.size(topic);
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", faultInstall.address(Target.KAFKA)))) {
            admin.deleteTopics(List.of(faultInstall.install().prefix() + topic))
                    .all()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        }
        return topic + ", with " + records + " records";
    }
}
