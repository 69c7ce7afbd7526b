package dev.tipoff.delivery.pipeline;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "tipoff.retry")
public interface RetrySettings {

    @WithDefault("30s")
    Duration firstDelay();

    @WithDefault("1h")
    Duration maxDelay();

    @WithDefault("30")
    int attempts();
}
