package dev.tipoff.bench.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.bench.run.BenchFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** A file that the command line names. */
public final class InputFile {
    private InputFile() {}

    public static List<String> lines(Path file) {
        try (InputStream raw = Files.newInputStream(file);
                InputStream text = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            return new String(text.readAllBytes(), UTF_8).lines().toList();
        } catch (IOException e) {
            throw new BenchFailure("Cannot read " + file + ": " + e);
        }
    }
}
