package dev.tipoff.system.install;

import dev.tipoff.servers.local.ServerKind;
import dev.tipoff.servers.testing.TestServers;

/** Where an install keeps its state, each as {@code host:port}. */
public record ServerAddresses(String kafka, String elasticsearch, String cassandra) {

    /** Those of {@link TestServers}, started side by side if need be. */
    public static ServerAddresses forTests() {
        TestServers.start(ServerKind.KAFKA, ServerKind.ELASTICSEARCH, ServerKind.CASSANDRA);
        return new ServerAddresses(TestServers.kafka(), TestServers.elasticsearch(), TestServers.cassandra());
    }
}
