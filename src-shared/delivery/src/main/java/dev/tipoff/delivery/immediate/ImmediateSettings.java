package dev.tipoff.delivery.immediate;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

@ConfigMapping(prefix = "tipoff.immediate")
public interface ImmediateSettings {
    @WithDefault("64")
    int inFlight();

    @WithDefault("10")
    int maxPerHour();
}
