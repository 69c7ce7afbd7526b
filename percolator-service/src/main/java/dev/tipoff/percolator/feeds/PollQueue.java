package dev.tipoff.percolator.feeds;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Decides whose turn it is: that of the feed which has been due for longest, while there is a free slot. The feeds that
 * were slow or failed last time, with those that have had no turn yet, get half of the slots, and one host's a quarter. That holds
 * for the feeds of the API, which come by the thousand.
 */
final class PollQueue {

    /** @param prompt its last turn did not take long, and its last poll did not fail */
    private record Turn(FeedSource source, Instant due, boolean prompt) {

        String host() {
            return source.url().uri().getHost();
        }
    }

    private final int slots;
    private final NavigableSet<Turn> waiting = new TreeSet<>(
            Comparator.comparing(Turn::due).thenComparing(turn -> turn.source().name()));
    private final Map<String, Turn> running = new HashMap<>();
    private Map<String, FeedSource> sources = Map.of();

    PollQueue(int slots) {
        this.slots = slots;
    }

    /** A feed that is new or changed is due at once. */
    synchronized void replace(Map<String, FeedSource> all, Instant now) {
        Map<String, FeedSource> before = sources;
        if (all.equals(before)) {
            return;
        }
        sources = all;
        waiting.removeIf(turn -> !turn.source().equals(all.get(turn.source().name())));
        all.values().stream()
                .filter(source -> !source.equals(before.get(source.name())) && !running.containsKey(source.name()))
                .forEach(source -> waiting.add(new Turn(source, now, false)));
    }

    /** Each is running until {@link #end}. */
    synchronized List<FeedSource> beginDue(Instant now) {
        List<FeedSource> begun = new ArrayList<>();
        for (Iterator<Turn> turns = waiting.iterator(); turns.hasNext() && running.size() < slots; ) {
            Turn turn = turns.next();
            if (turn.due().isAfter(now)) {
                break;
            }
            if (hasRoom(turn)) {
                turns.remove();
                running.put(turn.source().name(), turn);
                begun.add(turn.source());
            }
        }
        return begun;
    }

    synchronized void end(FeedSource source, Instant next, boolean prompt, Instant now) {
        running.remove(source.name());
        FeedSource latest = sources.get(source.name());
        if (latest != null) {
            waiting.add(new Turn(latest, latest.equals(source) ? next : now, prompt));
        }
    }

    private boolean hasRoom(Turn turn) {
        return !turn.source().isFromApi()
                || (hasRoom(slots / 4, other -> other.host().equals(turn.host()))
                        && (turn.prompt() || hasRoom(slots / 2, other -> !other.prompt())));
    }

    private boolean hasRoom(int share, Predicate<Turn> sharing) {
        return running.values().stream()
                        .filter(other -> other.source().isFromApi() && sharing.test(other))
                        .count()
                < Math.max(1, share);
    }
}
