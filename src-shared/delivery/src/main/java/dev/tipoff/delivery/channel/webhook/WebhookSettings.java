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

    Rates rates();

    /** Each limit is so many calls within a period. */
    interface Rates {
        @WithDefault("1/1s")
        List<String> slack();

        /** The second is what a workflow may post as the Flow bot. */
        @WithDefault("4/1s,25/5m")
        List<String> teams();

        /** Within a bucket of 60 requests that gains one every 5 seconds. */
        @WithDefault("60/5m")
        List<String> ntfy();
    }
}
