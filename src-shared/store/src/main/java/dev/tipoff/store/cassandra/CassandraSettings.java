package dev.tipoff.store.cassandra;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.List;
import java.util.Optional;

/** The data centre and the login are read by the Cassandra extension, under its names. */
@ConfigMapping(prefix = "tipoff.cassandra")
public interface CassandraSettings {

    @WithDefault("localhost:9042")
    List<String> contactPoints();

    @WithDefault("datacenter1")
    String datacenter();

    Optional<String> username();

    Optional<String> password();

    Optional<String> tlsConfigurationName();
}
