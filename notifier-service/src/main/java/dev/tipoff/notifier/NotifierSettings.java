package dev.tipoff.notifier;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;
import java.util.List;
import java.util.Optional;

@ConfigMapping(prefix = "tipoff")
public interface NotifierSettings {

    @WithName("api.keys")
    Optional<List<String>> apiKeys();

    @WithName("consumers.enabled")
    @WithDefault("true")
    boolean consumersEnabled();
}
