package dev.tipoff.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.cli.Failure;
import dev.tipoff.cli.files.RecordFile;
import dev.tipoff.cli.files.RecordSink;
import dev.tipoff.core.input.BadInput;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/** Moves the records of files to a destination. A bad record or file is reported, and the rest go on. */
record Transfer(RecordFile format, RecordTarget destination, TransferCounts tally) {
    private static final String STANDARD_INPUT = "-";

    /** A mistyped name is found before anything is sent. */
    void run(List<String> files) {
        files.stream().filter(file -> !file.equals(STANDARD_INPUT)).forEach(Transfer::checkExists);
        for (String file : files) {
            read(file);
            destination.flush();
        }
        tally.printTotal();
    }

    private void read(String file) {
        boolean piped = file.equals(STANDARD_INPUT);
        FileSink sink = new FileSink(piped ? "stdin" : file);
        try (InputStream bytes = piped ? System.in : new FileInputStream(file)) {
            format.read(bytes, sink);
            if (sink.empty) {
                sink.note("There are no records in it.");
            }
        } catch (BadInput e) {
            tally.reject(sink.name, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            tally.reject(sink.name, "It cannot be read to its end: " + e.getMessage());
        }
    }

    private static void checkExists(String file) {
        Path path;
        try {
            path = Path.of(file);
        } catch (InvalidPathException e) {
            throw new Failure(file + ": This name cannot be used in the current locale. Set LC_ALL=C.UTF-8.", e);
        }
        if (!Files.exists(path)) {
            throw new Failure(file + ": There is no such file.");
        }
        if (Files.isDirectory(path)) {
            throw new Failure(file + ": This is a folder. Name the files in it.");
        }
    }

    private final class FileSink implements RecordSink {
        private final String name;
        private boolean empty = true;

        FileSink(String name) {
            this.name = name;
        }

        @Override
        public void record(long line, JsonNode json) {
            empty = false;
            try {
                destination.add(place(line), json);
            } catch (BadInput e) {
                broken(line, String.valueOf(e.getMessage()));
            }
        }

        @Override
        public void broken(long line, String cause) {
            empty = false;
            tally.reject(place(line), cause);
        }

        @Override
        public void note(String text) {
            tally.note(name, text);
        }

        private String place(long line) {
            return name + ", line " + line;
        }
    }
}
