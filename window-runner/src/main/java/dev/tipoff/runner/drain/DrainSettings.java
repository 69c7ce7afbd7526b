package dev.tipoff.runner.drain;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "tipoff.drain")
public interface DrainSettings {

    @WithDefault("60s")
    Duration patience();

    @WithDefault("32")
    int inFlight();

    @WithDefault("100000")
    int recordsPerPass();
}
