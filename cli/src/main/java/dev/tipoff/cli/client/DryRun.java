package dev.tipoff.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;

/** Prints each record as it was read. */
record DryRun(RecordKind kind, JsonLinesOutput out, TransferCounts tally) implements RecordTarget {

    @Override
    public void add(String place, JsonNode record) {
        out.print(new String(kind.forDryRun(record), UTF_8));
        tally.accept(1);
    }

    @Override
    public void flush() {
        out.flush();
    }
}
