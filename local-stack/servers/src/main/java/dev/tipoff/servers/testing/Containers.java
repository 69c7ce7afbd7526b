package dev.tipoff.servers.testing;

import dev.tipoff.servers.local.ServerKind;
import java.time.Duration;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.utility.DockerImageName;

/**
 * The servers from their makers' images, set up like the child processes. Testcontainers removes them when the JVM
 * ends. A variable such as {@code TIPOFF_TEST_ELASTICSEARCH_IMAGE} chooses another image.
 */
final class Containers {
    private static final Duration START_LIMIT = Duration.ofMinutes(4);
    private static final int KAFKA_PORT = 9092;
    private static final int SEARCH_PORT = 9200;
    private static final int CASSANDRA_PORT = 9042;

    private Containers() {}

    /** Returns {@code host:port} once the server is ready. */
    static String start(ServerKind kind) {
        return switch (kind) {
            case KAFKA -> start(kafka(image(kind, "apache/kafka:4.1.2")), KAFKA_PORT);
            case CASSANDRA -> start(cassandra(image(kind, "cassandra:5.0")), CASSANDRA_PORT);
            case ELASTICSEARCH ->
                start(
                        search(image(kind, "docker.elastic.co/elasticsearch/elasticsearch:7.17.29"))
                                .withEnv("xpack.security.enabled", "false")
                                .withEnv("ES_JAVA_OPTS", "-Xms1g -Xmx1g"),
                        SEARCH_PORT);
            case OPENSEARCH ->
                start(
                        search(image(kind, "opensearchproject/opensearch:2.19.6"))
                                .withEnv("DISABLE_SECURITY_PLUGIN", "true")
                                .withEnv("DISABLE_INSTALL_DEMO_CONFIG", "true")
                                .withEnv("OPENSEARCH_JAVA_OPTS", "-Xms768m -Xmx768m"),
                        SEARCH_PORT);
        };
    }

    private static DockerImageName image(ServerKind kind, String usual) {
        return DockerImageName.parse(System.getenv().getOrDefault("TIPOFF_TEST_" + kind.name() + "_IMAGE", usual));
    }

    private static String start(GenericContainer<?> container, int port) {
        container.withStartupTimeout(START_LIMIT).start();
        return container.getHost() + ":" + container.getMappedPort(port);
    }

    private static GenericContainer<?> kafka(DockerImageName image) {
        return new KafkaContainer(image.asCompatibleSubstituteFor("apache/kafka"))
                .withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false")
                .withEnv("KAFKA_GROUP_MIN_SESSION_TIMEOUT_MS", "1000")
                .withEnv("KAFKA_LOG_MESSAGE_TIMESTAMP_AFTER_MAX_MS", "3155760000000");
    }

    private static GenericContainer<?> search(DockerImageName image) {
        return new GenericContainer<>(image)
                .withExposedPorts(SEARCH_PORT)
                .withEnv("discovery.type", "single-node")
                .withEnv("cluster.routing.allocation.disk.threshold_enabled", "false")
                .withEnv("indices.query.bool.max_clause_count", "65536")
                .waitingFor(Wait.forHttp("/_cluster/health?wait_for_status=yellow&timeout=1s"));
    }

    private static GenericContainer<?> cassandra(DockerImageName image) {
        // The image has no variable for the Paxos version.
        String script = "printf '\\npaxos_variant: v2\\n' >> /etc/cassandra/cassandra.yaml"
                + " && exec docker-entrypoint.sh cassandra -f";
        return new GenericContainer<>(image)
                .withExposedPorts(CASSANDRA_PORT)
                .withEnv("MAX_HEAP_SIZE", "1G")
                .withEnv("HEAP_NEWSIZE", "256M")
                .withEnv("CASSANDRA_NUM_TOKENS", "1")
                .withEnv("JVM_EXTRA_OPTS", "-Dcassandra.skip_wait_for_gossip_to_settle=0 -Dcassandra.ring_delay_ms=0")
                .withCommand("sh", "-c", script)
                .waitingFor(Wait.forLogMessage(".*Startup complete.*", 1));
    }
}
