package dev.tipoff.core.stores;

import java.util.Locale;

/** What can be lost by itself, and cannot be made again from the others. */
public enum Store {
    CASSANDRA(
            "Cassandra's keyspace is missing or empty, so all mail waits. It had the addresses, alerts, suppressions and the ledger."
                    + " Check tipoff.cassandra.contact-points, or restore it from a backup."),
    ARTICLES(
            "The article index is missing or was made anew. Matching and mail wait while it is missing, and a match whose"
                    + " article is gone becomes a dead letter. Restore it from a snapshot."),
    FEEDS(
            "The index of the polled feeds is missing or was made anew. It had the feeds that were added through the API. Polls wait"
                    + " while it is missing, and a feed's first poll without it alerts nobody. Restore it from a snapshot."),
    KAFKA(
            "Kafka's topics are missing or were made anew, so the articles, matches and dead letters that waited there are gone."
                    + " Check kafka.bootstrap.servers, or publish the articles of the open windows again.");

    private final String loss;

    Store(String loss) {
        this.loss = loss;
    }

    /** Its name in the API and the command. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** What the operator is told. */
    public String loss() {
        return loss + " To go on with what is there now, run: tipoff accept-loss " + label();
    }
}
