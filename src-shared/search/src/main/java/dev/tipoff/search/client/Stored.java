package dev.tipoff.search.client;

import com.fasterxml.jackson.databind.JsonNode;

/** A document as it was read. A write that names its revision fails if anybody has written the document since. */
public record Stored<T>(T value, Revision revision) {

    public record Revision(long sequence, long primaryTerm) {}

    public static <T> Stored<T> of(T value, JsonNode document) {
        return new Stored<>(
                value,
                new Revision(
                        document.path("_seq_no").asLong(),
                        document.path("_primary_term").asLong()));
    }
}
