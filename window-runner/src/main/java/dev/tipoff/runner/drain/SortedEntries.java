package dev.tipoff.runner.drain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.messaging.backlog.DrainCheckpoint;
import dev.tipoff.messaging.records.RecordJson;
import dev.tipoff.messaging.records.WindowEntry;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The entries of a partition, in the order of their subscribers' hash codes, however many they are. Each goes to a bucket by
 * that code, and the buckets move to a {@link SpillFile} whenever memory holds too many. It is for one thread.
 */
final class SortedEntries implements AutoCloseable {
    /** One subscriber's entries, oldest first. */
    record OfSubscriber(String subscriberId, List<Raw> entries) {}

    /** An entry as JSON, which takes a third of the memory of a parsed one. */
    @SuppressWarnings("ArrayRecordComponent") // Two entries are the same only if they are one.
    record Raw(long offset, byte[] value) {}

    private static final int BUCKETS = 256;

    private static final class Bucket {
        final List<SpillFile.Piece> spilled = new ArrayList<>();
        ByteArrayOutputStream held = new ByteArrayOutputStream();
        int size;
    }

    private final SpillFile file = new SpillFile();
    private final List<Bucket> buckets =
            Stream.generate(Bucket::new).limit(BUCKETS).toList();
    private final int mostInMemory;
    private int inMemory;
    private int nextBucket;

    SortedEntries(int mostInMemory) {
        this.mostInMemory = mostInMemory;
    }

    void add(long offset, WindowEntry entry) {
        byte[] key = entry.subscriberId().getBytes(UTF_8);
        byte[] value = RecordJson.write((Record) entry);
        Bucket bucket = buckets.get(DrainCheckpoint.hashOf(entry.subscriberId()) / (Integer.MAX_VALUE / BUCKETS + 1));
        bucket.held.writeBytes(ByteBuffer.allocate(Long.BYTES + 2 * Integer.BYTES + key.length + value.length)
                .putLong(offset)
                .putInt(key.length)
                .put(key)
                .putInt(value.length)
                .put(value)
                .array());
        bucket.size++;
        if (++inMemory > mostInMemory) {
            spill();
        }
    }

    /** The next subscribers, with about as many entries as memory may hold. There are none at the end. */
    List<OfSubscriber> nextSlice() {
        Map<String, List<Raw>> bySubscriber = new HashMap<>();
        for (int size = 0;
                nextBucket < BUCKETS && (size == 0 || size + buckets.get(nextBucket).size <= mostInMemory);
                nextBucket++) {
            Bucket bucket = buckets.get(nextBucket);
            bucket.spilled.forEach(piece -> unpack(file.read(piece), bySubscriber));
            unpack(take(bucket), bySubscriber);
            size += bucket.size;
        }
        return bySubscriber.entrySet().stream()
                .map(own -> new OfSubscriber(own.getKey(), own.getValue()))
                .sorted(Comparator.comparingInt(own -> DrainCheckpoint.hashOf(own.subscriberId())))
                .toList();
    }

    @Override
    public void close() {
        file.close();
    }

    private void spill() {
        buckets.stream()
                .filter(bucket -> bucket.held.size() > 0)
                .forEach(bucket -> bucket.spilled.add(file.append(take(bucket))));
        inMemory = 0;
    }

    private static byte[] take(Bucket bucket) {
        byte[] bytes = bucket.held.toByteArray();
        bucket.held = new ByteArrayOutputStream();
        return bytes;
    }

    private static void unpack(byte[] bytes, Map<String, List<Raw>> bySubscriber) {
        for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
            long offset = rest.getLong();
            bySubscriber
                    .computeIfAbsent(new String(field(rest), UTF_8), id -> new ArrayList<>())
                    .add(new Raw(offset, field(rest)));
        }
    }

    private static byte[] field(ByteBuffer rest) {
        byte[] field = new byte[rest.getInt()];
        rest.get(field);
        return field;
    }
}
