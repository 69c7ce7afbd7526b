package dev.tipoff.runner;

import dev.tipoff.core.install.SharedSettings;

public final class RunnerSharedSettings extends SharedSettings {
    public RunnerSharedSettings() {
        super(
                "api.**",
                "articles.**",
                "consumers.**",
                "digest.**",
                "feeds.**",
                "pages.**",
                "percolator.**",
                "subscribers.**");
    }
}
