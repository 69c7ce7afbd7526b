package dev.tipoff.search.client;

import io.quarkus.elasticsearch.restclient.lowlevel.ElasticsearchClientConfig;
import io.quarkus.tls.TlsConfiguration;
import io.quarkus.tls.TlsConfigurationRegistry;
import java.util.Optional;
import org.apache.http.impl.nio.client.HttpAsyncClientBuilder;
import org.elasticsearch.client.RestClientBuilder;

/** Gives the client the certificates of a named {@code quarkus.tls} configuration. */
@ElasticsearchClientConfig
class SearchTls implements RestClientBuilder.HttpClientConfigCallback {

    private final SearchSettings settings;
    private final TlsConfigurationRegistry registry;

    SearchTls(SearchSettings settings, TlsConfigurationRegistry registry) {
        this.settings = settings;
        this.registry = registry;
    }

    @Override
    public HttpAsyncClientBuilder customizeHttpClient(HttpAsyncClientBuilder client) {
        Optional<TlsConfiguration> tls = TlsConfiguration.from(registry, settings.tlsConfigurationName());
        try {
            return tls.isPresent() ? client.setSSLContext(tls.get().createSSLContext()) : client;
        } catch (Exception e) {
            throw new IllegalStateException("The TLS configuration for Elasticsearch cannot be used", e);
        }
    }
}
