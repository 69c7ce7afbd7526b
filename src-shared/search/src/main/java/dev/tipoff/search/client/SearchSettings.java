package dev.tipoff.search.client;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.Optional;

@ConfigMapping(prefix = "tipoff.elasticsearch")
public interface SearchSettings {

    @WithDefault("1")
    int alertShards();

    @WithDefault("1")
    int articleShards();

    Optional<String> tlsConfigurationName();
}
