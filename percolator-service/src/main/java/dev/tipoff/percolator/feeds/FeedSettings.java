package dev.tipoff.percolator.feeds;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

@ConfigMapping(prefix = "tipoff.feeds")
public interface FeedSettings {

    /** The feeds to poll, by their names. */
    Map<String, Source> sources();

    @WithDefault("5m")
    Duration interval();

    @WithDefault("30s")
    Duration timeout();

    /** A few days over a year, since a date that has last year's number by mistake must not silence an item. */
    @WithDefault("370d")
    Duration maxAge();

    @WithDefault("5242880")
    int maxBytes();

    @WithDefault("16")
    int inFlight();

    Optional<String> tlsConfigurationName();

    interface Source {

        String url();

        Optional<Duration> interval();

        Optional<String> idPrefix();

        Optional<String> source();

        Optional<String> publication();

        @WithDefault("false")
        boolean restricted();
    }
}
