package dev.tipoff.system.faults.inject;

import java.util.Locale;

/** What a fault strikes. */
public enum Target {
    PERCOLATOR,
    NOTIFIER,
    /** {@code window-runner schedule}, which starts the drains. */
    SCHEDULER,
    DRAIN,
    KAFKA,
    ELASTICSEARCH,
    CASSANDRA,
    RELAY,
    ALERT_INDEX,
    /** The topic of an open window. */
    WINDOW;

    public boolean isServer() {
        return this == KAFKA || this == ELASTICSEARCH || this == CASSANDRA;
    }

    boolean isData() {
        return this == ALERT_INDEX || this == WINDOW;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
