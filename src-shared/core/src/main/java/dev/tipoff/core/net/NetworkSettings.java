package dev.tipoff.core.net;

import io.smallrye.config.ConfigMapping;
import java.util.List;
import java.util.Optional;

@ConfigMapping(prefix = "tipoff.webhooks")
public interface NetworkSettings {
    Optional<List<String>> allowedNetworks();
}
