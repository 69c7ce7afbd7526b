package dev.tipoff.delivery.links;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithName;
import java.net.URI;
import java.util.List;
import java.util.Optional;

@ConfigMapping(prefix = "tipoff")
public interface LinkSettings {

    Optional<URI> publicUrl();

    @WithName("links.secrets")
    Optional<List<String>> secrets();
}
