package dev.tipoff.store.ledger;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "tipoff.ledger")
public interface LedgerSettings {

    @WithDefault("35d")
    Duration retention();
}
