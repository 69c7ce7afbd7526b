package dev.tipoff.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.cli.files.RecordFile;
import dev.tipoff.cli.files.RecordSink;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves the records of files to a destination. A bad record or file is reported, and the rest go on.
 *
 * @param publication for the records that name none
 */
record Transfer(RecordFile format, @Nullable String publication, RecordTarget destination, TransferCounts tally) {
    void run(List<FileArgument> files) {
        for (FileArgument file : files) {
            read(file);
            destination.flush();
        }
        tally.printTotal();
    }

    private void read(FileArgument file) {
        FileSink sink = new FileSink(file);
        try (InputStream bytes = file.open()) {
            format.read(bytes, sink);
            if (sink.empty) {
                sink.note("There are no records in it.");
            }
        } catch (BadInput e) {
            tally.reject(file.name(), String.valueOf(e.getMessage()));
        } catch (IOException e) {
            tally.reject(file.name(), "It cannot be read to its end: " + e.getMessage());
        }
    }

    private JsonNode withPublication(JsonNode json) {
        if (publication == null || !(json instanceof ObjectNode record)) {
            return json;
        }
        JsonNode own = new Fields("A record", record).get("publication");
        boolean namesNone =
                own == null || (own.isTextual() && Text.trim(own.asText()).isEmpty());
        return namesNone ? record.put("publication", publication) : record;
    }

    private final class FileSink implements RecordSink {
        private final FileArgument file;
        private boolean empty = true;

        FileSink(FileArgument file) {
            this.file = file;
        }

        @Override
        public void record(long line, JsonNode json) {
            empty = false;
            try {
                destination.add(file.place(line), withPublication(json));
            } catch (BadInput e) {
                broken(line, String.valueOf(e.getMessage()));
            }
        }

        @Override
        public void broken(long line, String cause) {
            empty = false;
            tally.reject(file.place(line), cause);
        }

        @Override
        public void note(String text) {
            tally.note(file.name(), text);
        }
    }
}
