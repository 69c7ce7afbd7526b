package dev.tipoff.core.publication;

import java.util.Optional;

public interface DkimSettings {
    Optional<String> domain();

    Optional<String> selector();

    Optional<String> privateKey();

    Optional<String> privateKeyFile();
}
