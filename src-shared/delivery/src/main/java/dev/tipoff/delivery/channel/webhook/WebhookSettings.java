package dev.tipoff.delivery.channel.webhook;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

@ConfigMapping(prefix = "tipoff.webhooks")
public interface WebhookSettings {

    @WithDefault("15s")
    Duration timeout();

    /** Where absent, those of the links serve. */
    Optional<List<String>> secrets();

    Optional<String> tlsConfigurationName();

    @WithDefault("8")
    int connections();

    @WithDefault("256")
    int inFlight();
}
