package dev.tipoff.percolator;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;
import java.time.Duration;
import java.util.Optional;

@ConfigMapping(prefix = "tipoff")
public interface PercolatorSettings {

    @WithName("articles.max-age")
    Optional<Duration> maxAge();

    @WithName("articles.retention")
    Optional<Duration> retention();

    @WithName("articles.edit-window")
    @WithDefault("48h")
    Duration editWindow();

    @WithName("percolator.in-flight")
    @WithDefault("16")
    int inFlight();

    @WithName("digest.saturation")
    @WithDefault("200")
    int saturation();
}
