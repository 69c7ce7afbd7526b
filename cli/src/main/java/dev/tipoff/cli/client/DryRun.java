package dev.tipoff.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.fields.SiteFields;
import org.jspecify.annotations.Nullable;

/**
 * Prints each record as it was read.
 *
 * @param declared absent where no server told them
 */
record DryRun(RecordKind kind, @Nullable SiteFields declared, LinesOutput out, TransferCounts tally)
        implements RecordTarget {

    @Override
    public void add(String place, JsonNode record) {
        out.print(new String(kind.forDryRun(record, declared, detail -> tally.warn(place, detail)), UTF_8));
        tally.accept(1);
    }

    @Override
    public void flush() {
        out.flush();
    }
}
