package dev.tipoff.runner.drain;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.Outage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.zip.DeflaterInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** A temporary file of compressed pieces. It has no name once it is open, so not even a process that is killed leaves it behind. */
final class SpillFile implements AutoCloseable {
    record Piece(long position, int length) {}

    private @Nullable FileChannel file;

    Piece append(byte[] bytes) {
        try {
            if (file == null) {
                file = FileChannel.open(
                        Files.createTempFile("tipoff-drain-", ".tmp"),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
            }
            Piece piece = new Piece(file.size(), bytes.length);
            try (InputStream packed = new DeflaterInputStream(new ByteArrayInputStream(bytes))) {
                packed.transferTo(Channels.newOutputStream(file.position(piece.position())));
            }
            return piece;
        } catch (IOException e) {
            throw outage(e);
        }
    }

    byte[] read(Piece piece) {
        Inflater inflater = new Inflater();
        try {
            // Closing the stream would close the file.
            return new InflaterInputStream(
                            Channels.newInputStream(requireNonNull(file).position(piece.position())), inflater)
                    .readNBytes(piece.length());
        } catch (IOException e) {
            throw outage(e);
        } finally {
            inflater.end();
        }
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw outage(e);
        }
    }

    private static Outage outage(IOException cause) {
        return Outage.of("The folder " + System.getProperty("java.io.tmpdir"), cause.toString());
    }
}
