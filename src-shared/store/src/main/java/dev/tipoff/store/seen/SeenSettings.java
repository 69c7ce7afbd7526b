package dev.tipoff.store.seen;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

@ConfigMapping(prefix = "tipoff")
public interface SeenSettings {
    @WithName("seen.retention")
    @WithDefault("30d")
    Duration retention();

    @WithName("seen.max-articles")
    @WithDefault("5000")
    int maxArticles();

    @WithName("badge.allowed-origins")
    Optional<List<String>> allowedOrigins();
}
