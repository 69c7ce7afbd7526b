package dev.tipoff.notifier;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@ConfigMapping(prefix = "tipoff")
public interface NotifierSettings {

    @WithName("api.keys")
    Optional<List<String>> apiKeys();

    /** By their names. */
    @WithName("api.clients")
    Map<String, Client> apiClients();

    /** How long a subscriber is kept who has no alert. */
    @WithName("subscribers.erase-after")
    Optional<Duration> eraseAfter();

    @WithName("consumers.enabled")
    @WithDefault("true")
    boolean consumersEnabled();

    interface Client {
        List<String> keys();

        List<String> scopes();

        /** All of them, where it is absent. */
        Optional<List<String>> publications();
    }
}
