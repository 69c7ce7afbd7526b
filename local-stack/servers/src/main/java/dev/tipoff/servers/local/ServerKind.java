package dev.tipoff.servers.local;

import java.util.Locale;

public enum ServerKind {
    KAFKA,
    ELASTICSEARCH,
    OPENSEARCH,
    CASSANDRA;

    /** The name in folders, logs and messages. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
