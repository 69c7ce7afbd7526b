package dev.tipoff.store.ledger;

import dev.tipoff.core.schedule.Window;

/** The name of a row in a subscriber's ledger: an article that they are told of, or a digest. */
public record LedgerEntry(String key) {

    public static LedgerEntry of(String articleId) {
        return new LedgerEntry("article:" + articleId);
    }

    public static LedgerEntry of(Window window) {
        return new LedgerEntry("digest:" + window.name());
    }
}
