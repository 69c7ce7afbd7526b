package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.publication.DkimSettings;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The relay, its login, its TLS configuration and the connections are read by the mailer extension, under its names. */
@ConfigMapping(prefix = "tipoff.mail")
public interface MailSettings {

    enum Security {
        /** STARTTLS where the relay offers it, with any certificate. With a login it is {@link #STARTTLS}. */
        OPPORTUNISTIC,
        STARTTLS,
        TLS,
        NONE
    }

    @WithDefault("localhost")
    String host();

    @WithDefault("25")
    int port();

    /** Where absent, {@code quarkus.mailer.tls} and {@code .start-tls} decide, which are opportunistic by default. */
    Optional<Security> security();

    Optional<String> tlsConfigurationName();

    Optional<String> username();

    Optional<String> password();

    Optional<String> from();

    @WithDefault("10")
    int connections();

    @WithDefault("30s")
    Duration timeout();

    Optional<String> ehloName();

    /** Zero for no probes of an idle relay. */
    @WithDefault("30s")
    Duration probeInterval();

    @WithDefault("0")
    double maxPerSecond();

    @WithDefault("0.7")
    double digestShare();

    Optional<List<String>> allowedDomains();

    DkimSettings dkim();

    BounceSettings bounces();
}
