package dev.tipoff.delivery.render;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.util.Optional;

@ConfigMapping(prefix = "tipoff.brand")
public interface BrandSettings {

    Optional<String> name();

    Optional<URI> logo();

    @WithDefault("#1749b3")
    String color();

    Optional<URI> homeUrl();

    Optional<String> postalAddress();

    Optional<URI> privacyUrl();

    /** Holds files that take the place of the built-in templates, words and assets. */
    Optional<String> folder();
}
