package dev.tipoff.store.cassandra;

import com.datastax.oss.driver.api.core.context.DriverContext;
import com.datastax.oss.driver.api.core.ssl.ProgrammaticSslEngineFactory;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.quarkus.tls.TlsConfiguration;
import io.quarkus.tls.TlsConfigurationRegistry;
import jakarta.enterprise.inject.spi.CDI;
import javax.net.ssl.SSLContext;
import org.eclipse.microprofile.config.ConfigProvider;

/** Gives the driver the certificates of {@code tipoff.cassandra.tls-configuration-name}. It creates this by reflection. */
@RegisterForReflection
public final class RegistrySslEngineFactory extends ProgrammaticSslEngineFactory {
    public RegistrySslEngineFactory(DriverContext unused) {
        this(named());
    }

    private RegistrySslEngineFactory(TlsConfiguration tls) {
        super(
                context(tls),
                null,
                !tls.getHostnameVerificationAlgorithm().orElse("").equalsIgnoreCase("NONE"));
    }

    private static TlsConfiguration named() {
        return TlsConfiguration.from(
                        CDI.current().select(TlsConfigurationRegistry.class).get(),
                        ConfigProvider.getConfig()
                                .getOptionalValue("tipoff.cassandra.tls-configuration-name", String.class))
                .orElseThrow();
    }

    private static SSLContext context(TlsConfiguration tls) {
        try {
            return tls.createSSLContext();
        } catch (Exception e) {
            throw new IllegalStateException("The TLS configuration for Cassandra cannot be used", e);
        }
    }
}
