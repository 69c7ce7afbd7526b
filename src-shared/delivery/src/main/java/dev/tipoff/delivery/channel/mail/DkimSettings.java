package dev.tipoff.delivery.channel.mail;

import java.util.Optional;

public interface DkimSettings {
    Optional<String> domain();

    Optional<String> selector();

    Optional<String> privateKey();

    Optional<String> privateKeyFile();
}
