package dev.tipoff.core.publication;

import java.net.URI;
import java.util.Optional;

/** {@code tipoff.brand}, and the same of a publication. */
public interface BrandSettings {

    Optional<String> name();

    Optional<URI> logo();

    Optional<String> color();

    Optional<URI> homeUrl();

    Optional<String> postalAddress();

    Optional<URI> privacyUrl();

    /** Holds files that take the place of the built-in templates, words and assets. */
    Optional<String> folder();

    /** Added to the links to articles in mail, such as {@code utm_source=alerts}. */
    Optional<String> linkParameters();
}
