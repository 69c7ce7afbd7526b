package dev.tipoff.store.seen;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One subscriber's aggregated row.
 *
 * @param read the latest time at which each article was read
 * @param notified the same for being listed in a mail
 * @param waiting the start of each {@link PendingMatches}, by its key
 * @param cleared nothing up to this time counts as unread
 * @param erased when the subscriber was last erased, or the epoch
 */
public record SeenSet(
        Map<String, Instant> read,
        Map<String, Instant> notified,
        Map<String, Instant> waiting,
        Instant cleared,
        Instant erased) {

    static final SeenSet EMPTY = new SeenSet(Map.of(), Map.of(), Map.of(), Instant.EPOCH, Instant.EPOCH);

    /** Ids may be long URLs, so their total length is bounded as well as their number. */
    private static final int CHARACTERS_AN_ARTICLE = 200;

    private static final Comparator<Map.Entry<String, Instant>> NEWEST_FIRST =
            Map.Entry.<String, Instant>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey());

    public boolean hasRead(String articleId) {
        return read.containsKey(articleId);
    }

    public boolean contains(String articleId) {
        return hasRead(articleId) || notified.containsKey(articleId);
    }

    /** Whether something of this time belongs to a subscriber who has been erased since. */
    public boolean hasErased(Instant time) {
        return !time.isAfter(erased);
    }

    public List<PendingMatches> waits() {
        return waiting.entrySet().stream().map(PendingMatches::of).toList();
    }

    public SeenSet waitsAlone() {
        return new SeenSet(Map.of(), Map.of(), waiting, cleared, erased);
    }

    /** Notified, less read. Retractions are not kept by subscriber. */
    public Map<String, Instant> unread() {
        Map<String, Instant> unread = after(cleared, notified);
        unread.keySet().removeIf(this::hasRead);
        return unread;
    }

    SeenSet with(Collection<SeenEvent> events) {
        Map<String, Instant> nowRead = new HashMap<>(read);
        Map<String, Instant> nowNotified = new HashMap<>(notified);
        Map<String, Instant> nowWaiting = new HashMap<>(waiting);
        Instant nowCleared = cleared;
        for (SeenEvent event : events) {
            switch (event.kind()) {
                case READ -> event.ids().forEach(id -> nowRead.merge(id, event.at(), SeenSet::later));
                case NOTIFIED -> event.ids().forEach(id -> nowNotified.merge(id, event.at(), SeenSet::later));
                case WAITING -> event.ids().forEach(key -> nowWaiting.merge(key, event.at(), SeenSet::earlier));
                case ALL_READ -> nowCleared = later(nowCleared, event.at());
            }
        }
        return new SeenSet(nowRead, nowNotified, nowWaiting, nowCleared, erased);
    }

    /** Without what has expired or was erased, and without the windows that have ended. */
    SeenSet asOf(Instant now, Duration retention) {
        Instant horizon = later(erased, now.minus(retention));
        Map<String, Instant> open = new HashMap<>(waiting);
        open.entrySet().removeIf(wait -> !PendingMatches.of(wait).until().isAfter(now));
        return new SeenSet(
                after(horizon, read),
                after(horizon, notified),
                open,
                cleared.isAfter(horizon) ? cleared : Instant.EPOCH,
                erased);
    }

    /** The badge is cleared up to the newest read that is let go, since forgetting a read must not raise it. */
    SeenSet newest(int most) {
        Map<String, Instant> kept = newest(read, most);
        Instant forgotten = read.entrySet().stream()
                .filter(entry -> !kept.containsKey(entry.getKey()))
                .map(Map.Entry::getValue)
                .reduce(cleared, SeenSet::later);
        return new SeenSet(kept, newest(notified, most), waiting, forgotten, erased);
    }

    /** When nothing of it will be left. */
    Instant expiry(Duration retention) {
        Instant lastEvent = Stream.concat(read.values().stream(), notified.values().stream())
                .reduce(cleared, SeenSet::later);
        return waits().stream().map(PendingMatches::until).reduce(lastEvent.plus(retention), SeenSet::later);
    }

    private static Map<String, Instant> newest(Map<String, Instant> times, int most) {
        long room = (long) most * CHARACTERS_AN_ARTICLE;
        if (times.size() <= most
                && times.keySet().stream().mapToLong(String::length).sum() <= room) {
            return times;
        }
        AtomicLong used = new AtomicLong();
        return times.entrySet().stream()
                .sorted(NEWEST_FIRST)
                .limit(most)
                .takeWhile(entry -> used.addAndGet(entry.getKey().length()) <= room)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static Map<String, Instant> after(Instant horizon, Map<String, Instant> times) {
        Map<String, Instant> kept = new HashMap<>(times);
        kept.values().removeIf(at -> !at.isAfter(horizon));
        return kept;
    }

    private static Instant later(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }

    private static Instant earlier(Instant one, Instant other) {
        return one.isBefore(other) ? one : other;
    }
}
