package dev.tipoff.system.install;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import dev.tipoff.system.client.Http;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/** Reaches and removes what an install kept in Elasticsearch and Cassandra. */
public final class Stores {
    private Stores() {}

    /** By name, since a cluster may refuse to delete by a wildcard. */
    public static void deleteIndices(String address, String prefix) {
        String base = "http://" + address + "/";
        Http.body(Http.to(base + "_cat/indices/" + prefix + "*?h=index"))
                .lines()
                .forEach(index -> Http.body(Http.to(base + index.strip()).DELETE()));
    }

    public static void dropKeyspace(String address, String prefix) {
        try (CqlSession session = cassandra(address)) {
            session.execute("DROP KEYSPACE IF EXISTS " + prefix + "tipoff");
        }
    }

    public static CqlSession cassandra(String address) {
        URI node = URI.create("cql://" + address);
        DriverConfigLoader brief = DriverConfigLoader.programmaticBuilder()
                .withString(DefaultDriverOption.LOAD_BALANCING_POLICY_CLASS, "DcInferringLoadBalancingPolicy")
                .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofMinutes(1))
                .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
                .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
                .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
                .build();
        return CqlSession.builder()
                .addContactPoints(List.of(InetSocketAddress.createUnresolved(node.getHost(), node.getPort())))
                .withConfigLoader(brief)
                .build();
    }
}
