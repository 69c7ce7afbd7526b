package dev.tipoff.search.analysis;

/**
 * What the queries of an alert index are written for. Each mapping is strict and lacks the other's fields, so a request
 * that the switch from one to the other overtakes is an outage, and is made anew.
 */
public enum AlertFormat {
    /** That of format version 1, until its index has been rebuilt. */
    RAW_TEXT("query"),
    TERMS("search");

    private final String field;

    AlertFormat(String field) {
        this.field = field;
    }

    /** The percolator field. */
    public String field() {
        return field;
    }
}
