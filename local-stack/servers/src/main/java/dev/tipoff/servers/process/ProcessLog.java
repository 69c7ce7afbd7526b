package dev.tipoff.servers.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * What one run of a process wrote. Runs append to the same file.
 *
 * @param start the offset at which this run began
 */
public record ProcessLog(Path file, long start) {
    private static final int WINDOW = 4 << 20;

    /** Whether the text is in the first few megabytes, where start-up messages are. */
    public boolean opensWith(String text) {
        return new String(read(start), UTF_8).contains(text);
    }

    /** The last lines, out of the last few megabytes. */
    public List<String> tail(int count) {
        byte[] end = read(Math.max(start, file.toFile().length() - WINDOW));
        List<String> lines = new String(end, UTF_8).lines().toList();
        return lines.subList(Math.max(0, lines.size() - count), lines.size());
    }

    /** What is written from now on. */
    public ProcessLog fromEnd() {
        return new ProcessLog(file, file.toFile().length());
    }

    /** Hands over the whole lines that are there, and returns the rest. A rotated file is read from its start. */
    public ProcessLog readOn(Consumer<String> lines) {
        long from = file.toFile().length() < start ? 0 : start;
        byte[] bytes = read(from);
        int whole = new String(bytes, ISO_8859_1).lastIndexOf('\n') + 1;
        int taken = whole == 0 && bytes.length == WINDOW ? WINDOW : whole;
        new String(bytes, 0, taken, UTF_8).lines().forEach(lines);
        return new ProcessLog(file, from + taken);
    }

    private byte[] read(long from) {
        byte[] bytes = new byte[(int) Math.max(0, Math.min(WINDOW, file.toFile().length() - from))];
        if (bytes.length > 0) {
            try (RandomAccessFile log = new RandomAccessFile(file.toFile(), "r")) {
                log.seek(from);
                log.readFully(bytes);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return bytes;
    }
}
