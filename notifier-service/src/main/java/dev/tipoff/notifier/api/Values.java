package dev.tipoff.notifier.api;

import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Schemas for fields that take more than one JSON type. */
public final class Values {
    @Schema(
            name = "Id",
            description = "17 and \"17\" are the same id",
            oneOf = {String.class, Long.class})
    public interface TextOrNumber {}

    @Schema(
            name = "Time",
            description = "ISO 8601 or epoch milliseconds",
            oneOf = {String.class, Long.class})
    public interface Timestamp {}

    @Schema(
            name = "OneOrMore",
            oneOf = {String.class, String[].class})
    public interface OneOrMore {}

    private Values() {}
}
