package dev.tipoff.store.subscribers;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.flow.Each;
import dev.tipoff.store.cassandra.BatchedLookup;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.seen.SeenSets;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Remembers each erasure for good, under hashes alone, so that an older export cannot undo it. */
@Singleton
public class ErasedReaders {
    private final Cassandra cassandra;
    private final BatchedLookup rows;
    private final SeenSets seenSets;
    private final Clock clock;

    ErasedReaders(Cassandra cassandra, SeenSets seenSets, Clock clock) {
        this.cassandra = cassandra;
        this.rows = new BatchedLookup(cassandra, "erasures.get");
        this.seenSets = seenSets;
        this.clock = clock;
    }

    public Uni<Void> add(String subscriberId, @Nullable EmailAddress address) {
        return Each.run(
                hashes(subscriberId, address),
                2,
                hash -> cassandra.write(Cassandra.Call.of("erasures.put", hash, clock.instant())));
    }

    /** The latest of that id or that address. The seen set still knows those that earlier versions made lately. */
    public Uni<Optional<Instant>> last(String subscriberId, @Nullable EmailAddress address) {
        return Uni.combine()
                .all()
                .unis(
                        Each.map(hashes(subscriberId, address), 2, hash -> rows.row(hash)),
                        seenSets.erasure(subscriberId))
                .with((found, lately) -> Stream.concat(
                                found.stream()
                                        .flatMap(Optional::stream)
                                        .map(row -> requireNonNull(row.getInstant("at"))),
                                lately.stream())
                        .max(Comparator.naturalOrder()));
    }

    private static List<String> hashes(String subscriberId, @Nullable EmailAddress address) {
        return address == null ? List.of(Sha256.key(subscriberId)) : List.of(Sha256.key(subscriberId), address.hash());
    }
}
