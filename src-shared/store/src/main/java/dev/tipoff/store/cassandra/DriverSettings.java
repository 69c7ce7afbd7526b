package dev.tipoff.store.cassandra;

import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.quarkus.runtime.api.config.CassandraClientConfig;
import jakarta.inject.Singleton;
import java.util.List;

/**
 * The driver's options that depend on {@code tipoff.*} settings, and that the extension cannot take as they are. They
 * reach its session as system properties, which the driver reads when it connects.
 */
@Singleton
class DriverSettings {
    private static final int DEFAULT_PORT = 9042;

    private final List<String> contactPoints;
    private final String datacenter;
    private final boolean tls;

    DriverSettings(CassandraSettings settings, CassandraClientConfig extension) {
        this.contactPoints =
                extension.cassandraClientConnectionConfig().contactPoints().orElse(settings.contactPoints());
        this.datacenter =
                extension.cassandraClientConnectionConfig().localDatacenter().orElseThrow();
        this.tls = settings.tlsConfigurationName().isPresent();
    }

    List<String> contactPoints() {
        return contactPoints;
    }

    String datacenter() {
        return datacenter;
    }

    void publish(String keyspace) {
        for (int i = 0; i < contactPoints.size(); i++) {
            String point = contactPoints.get(i);
            set(DefaultDriverOption.CONTACT_POINTS, "." + i, point.contains(":") ? point : point + ":" + DEFAULT_PORT);
        }
        set(DefaultDriverOption.METADATA_SCHEMA_REFRESHED_KEYSPACES, ".0", keyspace);
        if (tls) {
            set(DefaultDriverOption.SSL_ENGINE_FACTORY_CLASS, "", RegistrySslEngineFactory.class.getName());
        }
    }

    private static void set(DefaultDriverOption option, String place, String value) {
        System.setProperty("datastax-java-driver." + option.getPath() + place, value);
    }
}
