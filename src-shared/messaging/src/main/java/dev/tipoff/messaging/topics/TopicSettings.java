package dev.tipoff.messaging.topics;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

@ConfigMapping(prefix = "tipoff.topics")
public interface TopicSettings {

    @WithDefault("news")
    String news();

    @WithDefault("6")
    int partitions();

    @WithDefault("4")
    int windowPartitions();
}
