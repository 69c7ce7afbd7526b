package dev.tipoff.cli.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.servers.inbox.ReceivedMail;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/**
 * Mails on disk, numbered from 1, with nothing held in memory. One file has the recipients and messages end to end,
 * and another an entry of fixed size for each. The entry is written last, so a crash leaves no half mail.
 */
final class MailArchive implements Closeable {
    private final RandomAccessFile contents;
    private final RandomAccessFile index;
    private long count;

    MailArchive(Path folder) throws IOException {
        Files.createDirectories(folder);
        contents = new RandomAccessFile(folder.resolve("contents").toFile(), "rw");
        index = new RandomAccessFile(folder.resolve("index").toFile(), "rw");
        count = index.length() / Entry.BYTES;
    }

    synchronized long count() {
        return count;
    }

    synchronized void add(ReceivedMail mail) {
        try {
            byte[] recipient = mail.recipient().getBytes(UTF_8);
            Entry entry = new Entry(contents.length(), recipient.length, mail.raw().length, mail.receivedAt());
            contents.seek(entry.offset);
            contents.write(recipient);
            contents.write(mail.raw());
            index.seek(count * Entry.BYTES);
            index.write(entry.bytes());
            count++;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    synchronized ReceivedMail get(long id) throws IOException {
        Entry entry = entry(id);
        byte[] raw = read(contents, entry.offset + entry.recipientLength, entry.messageLength);
        return new ReceivedMail(recipient(id), raw, entry.receivedAt);
    }

    /** Without reading the message. */
    synchronized String recipient(long id) throws IOException {
        Entry entry = entry(id);
        return new String(read(contents, entry.offset, entry.recipientLength), UTF_8);
    }

    @Override
    public synchronized void close() throws IOException {
        contents.close();
        index.close();
    }

    private Entry entry(long id) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(read(index, (id - 1) * Entry.BYTES, Entry.BYTES));
        return new Entry(bytes.getLong(), bytes.getInt(), bytes.getInt(), Instant.ofEpochMilli(bytes.getLong()));
    }

    private static byte[] read(RandomAccessFile file, long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        file.seek(offset);
        file.readFully(bytes);
        return bytes;
    }

    private record Entry(long offset, int recipientLength, int messageLength, Instant receivedAt) {
        static final int BYTES = 2 * Long.BYTES + 2 * Integer.BYTES;

        byte[] bytes() {
            return ByteBuffer.allocate(BYTES)
                    .putLong(offset)
                    .putInt(recipientLength)
                    .putInt(messageLength)
                    .putLong(receivedAt.toEpochMilli())
                    .array();
        }
    }
}
