package dev.tipoff.notifier;

import dev.tipoff.core.install.SharedSettings;

public final class NotifierSharedSettings extends SharedSettings {
    public NotifierSharedSettings() {
        super("articles.**", "digest.**", "drain.**", "feeds.**", "percolator.**", "sweep.**");
    }
}
