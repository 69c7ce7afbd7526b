package dev.tipoff.notifier.web.page;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

@ConfigMapping(prefix = "tipoff.pages")
public interface PageSettings {

    @WithDefault("false")
    boolean subscribe();

    /** For a browser that does not tell its own. */
    @WithDefault("UTC")
    ZoneId timeZone();

    @WithDefault("48h")
    Duration confirmWithin();

    /** Of the subscribe and manage links that the API signs. */
    @WithDefault("7d")
    Duration linkLifetime();

    /** A day. */
    @WithDefault("5")
    int mailsPerAddress();

    /** An hour. */
    @WithDefault("20")
    int mailsPerClient();

    /** A minute, at each instance. */
    @WithDefault("120")
    int previewsPerClient();

    /** The sites whose pages may show the subscribe box. */
    Optional<List<String>> embedOrigins();

    /** How many of the install's own proxies add to {@code X-Forwarded-For}. */
    @WithDefault("0")
    int proxies();
}
