package dev.tipoff.core.install;

import dev.tipoff.core.publication.BrandSettings;
import dev.tipoff.core.publication.PublicationSettings;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

@ConfigMapping(prefix = "tipoff")
public interface InstallSettings {

    Optional<String> prefix();

    @WithDefault("3")
    int replicationFactor();

    @WithDefault("en")
    String language();

    @WithName("clock.offset")
    @WithDefault("PT0S")
    Duration clockOffset();

    @WithName("startup.timeout")
    Optional<Duration> startupTimeout();

    /** Each type, by the field's name. */
    Map<String, String> fields();

    Map<String, String> fieldLabels();

    /** By their names. */
    Map<String, PublicationSettings> publications();

    BrandSettings brand();

    Limits limits();

    interface Limits {
        @WithDefault("524288")
        int articleBytes();

        @WithDefault("10000")
        int queryCharacters();

        @WithDefault("500")
        int queryTerms();

        @WithDefault("20")
        int queryDepth();

        @WithDefault("33554432")
        int requestBytes();

        @WithDefault("1000")
        int alertsPerSubscriber();

        Optional<Integer> costPerSubscriber();
    }
}
