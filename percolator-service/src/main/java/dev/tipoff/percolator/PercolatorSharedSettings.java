package dev.tipoff.percolator;

import dev.tipoff.core.install.SharedSettings;

public final class PercolatorSharedSettings extends SharedSettings {
    public PercolatorSharedSettings() {
        super(
                "api.**",
                "badge.**",
                "cassandra.**",
                "consumers.**",
                "drain.**",
                "immediate.**",
                "ledger.**",
                "links.**",
                "mail.**",
                "pages.**",
                "retry.**",
                "seen.**",
                "subscribers.**",
                "sweep.**",
                "webhooks.**",
                "public-url");
    }
}
