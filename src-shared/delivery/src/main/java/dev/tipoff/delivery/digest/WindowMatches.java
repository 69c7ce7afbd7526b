package dev.tipoff.delivery.digest;

import dev.tipoff.messaging.records.Match;
import dev.tipoff.messaging.records.Saturation;
import dev.tipoff.messaging.records.WindowEntry;
import dev.tipoff.store.seen.SeenSet;
import java.util.List;

/**
 * All that a window's topic holds for one destination of one subscriber.
 *
 * @param covers the offset up to which the partition was read
 */
public record WindowMatches(DigestId id, long covers, List<Placed> entries) {

    public record Placed(long offset, WindowEntry entry) {}

    /** Without the entries from before the subscriber was erased. */
    WindowMatches sinceErasure(SeenSet seen) {
        return new WindowMatches(
                id,
                covers,
                entries.stream()
                        .filter(placed -> !seen.hasErased(
                                placed.entry() instanceof Match match
                                        ? match.at()
                                        : ((Saturation) placed.entry()).from()))
                        .toList());
    }

    List<WindowEntry> from(long offset) {
        return entries.stream()
                .filter(placed -> placed.offset() >= offset)
                .map(Placed::entry)
                .toList();
    }
}
