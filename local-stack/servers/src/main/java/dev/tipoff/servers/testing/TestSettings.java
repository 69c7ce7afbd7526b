package dev.tipoff.servers.testing;

import dev.tipoff.servers.local.ServerKind;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** The settings of a fresh install on the {@link TestServers}, for a test that runs one of our programs in its own JVM. */
public final class TestSettings {

    public static final String API_KEY = "test-key";

    private TestSettings() {}

    /** Starts the servers. The map may be added to. */
    public static Map<String, String> on(ServerKind... servers) {
        TestServers.start(servers);
        Map<String, String> settings = new HashMap<>(Map.of(
                "tipoff.prefix", "t" + Long.toHexString(new Random().nextLong()) + "_",
                "tipoff.replication-factor", "1",
                "tipoff.topics.partitions", "2",
                "tipoff.public-url", "https://alerts.example.org",
                "tipoff.api.keys", API_KEY,
                "tipoff.links.secrets", "a secret for tests alone",
                "tipoff.mail.host", "127.0.0.1",
                "tipoff.mail.from", "Example News <alerts@example.org>",
                "quarkus.http.test-port", "0"));
        for (ServerKind server : servers) {
            String setting = switch (server) {
                case KAFKA -> "kafka.bootstrap.servers";
                case ELASTICSEARCH, OPENSEARCH -> "quarkus.elasticsearch.hosts";
                case CASSANDRA -> "tipoff.cassandra.contact-points";
            };
            settings.put(setting, TestServers.address(server));
        }
        return settings;
    }
}
