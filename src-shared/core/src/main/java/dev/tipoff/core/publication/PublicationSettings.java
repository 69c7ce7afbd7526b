package dev.tipoff.core.publication;

import java.net.URI;
import java.util.Optional;

/** One section {@code tipoff.publications.NAME}. Whatever it leaves out is the install's. */
public interface PublicationSettings {
    Optional<String> from();

    Optional<URI> publicUrl();

    Optional<String> language();

    BrandSettings brand();

    DkimSettings dkim();
}
