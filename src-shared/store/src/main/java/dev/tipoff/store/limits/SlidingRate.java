package dev.tipoff.store.limits;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.Coalescer;
import dev.tipoff.core.flow.Pause;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import io.smallrye.mutiny.Uni;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Limits on sends within sliding periods, which all processes of an install share. One row holds the times of the latest
 * sends. Unlike {@link SharedRate}, it allows a burst, and has nobody wait long: who is too early is told when to come back.
 */
public final class SlidingRate {

    /** It takes up the delay of those who come back a little late, so that the one after them keeps its place. */
    private static final Duration LONGEST_WAIT = Duration.ofMillis(1500);

    private static final int MOST_IN_ONE_WRITE = 64;

    private final Cassandra cassandra;
    private final Clock clock;
    private final String name;
    private final SendLimits limits;
    private final Coalescer<Boolean, Slot> reservations;

    /** The latest times at which this process has told somebody to come back. One batch at a time uses them. */
    private volatile List<Instant> promised = List.of();

    private record Slot(Instant at, boolean reserved) {}

    public SlidingRate(Cassandra cassandra, Clock clock, String name, SendLimits limits) {
        this.cassandra = cassandra;
        this.clock = clock;
        this.name = name;
        this.limits = limits;
        this.reservations = new Coalescer<>(1, MOST_IN_ONE_WRITE, any -> "", this::reserveAll);
    }

    /**
     * Gives nothing once one send may begin, or else a time at which to ask again. Those times keep to the limits too, so a
     * crowd comes back one by one.
     */
    public Uni<Optional<Instant>> reserve() {
        return reserve(true);
    }

    /** The same for one who may not come back, and for whom nobody is therefore put off. */
    public Uni<Optional<Instant>> reserveIfFree() {
        return reserve(false);
    }

    private Uni<Optional<Instant>> reserve(boolean comesBack) {
        return reservations
                .ask(comesBack)
                .chain(slot -> slot.reserved()
                        ? Pause.of(Duration.between(now(), slot.at())).replaceWith(Optional.<Instant>empty())
                        : Uni.createFrom().item(Optional.of(slot.at())));
    }

    /** No process gets a place before that time. */
    public Uni<Void> pauseUntil(Instant end) {
        return change(times -> times.stream().allMatch(end::isAfter) ? limits.with(times, end) : times)
                .replaceWithVoid();
    }

    private Uni<List<Slot>> reserveAll(List<Boolean> comeBack) {
        int sends = comeBack.size();
        List<Instant> granted = new ArrayList<>();
        return change(stored -> {
                    granted.clear();
                    Instant now = now();
                    List<Instant> times = stored;
                    while (granted.size() < sends && !limits.next(times, now).isAfter(now.plus(LONGEST_WAIT))) {
                        granted.add(limits.next(times, now));
                        times = limits.with(times, granted.get(granted.size() - 1));
                    }
                    return times;
                })
                .map(times -> IntStream.range(0, sends)
                        .mapToObj(send -> send < granted.size()
                                ? new Slot(granted.get(send), true)
                                : new Slot(comeBack.get(send) ? promise(times) : limits.next(times, now()), false))
                        .toList());
    }

    /** Behind those that this process has put off already, unless they are due before the row has room. */
    private Instant promise(List<Instant> times) {
        Instant room = limits.next(times, now());
        List<Instant> ahead = promised.stream().allMatch(room::isAfter) ? times : promised;
        Instant at = limits.next(ahead, room);
        promised = limits.with(ahead, at);
        return at;
    }

    /** Gives the times as they are afterwards. The edit is made again if another process has written meanwhile. */
    private Uni<List<Instant>> change(Function<List<Instant>, List<Instant>> edit) {
        return cassandra
                .first(Call.of("allowances.get", name), row -> requireNonNull(row.getList("times", Instant.class)))
                .map(found -> found.orElse(List.of()))
                .chain(stored -> {
                    List<Instant> times = edit.apply(stored);
                    return times.equals(stored)
                            ? Uni.createFrom().item(times)
                            : cassandra
                                    .run(write(stored, times))
                                    .chain(result -> result.wasApplied()
                                            ? Uni.createFrom().item(times)
                                            : change(edit));
                });
    }

    /** Cassandra counts a row's life in whole seconds, so it may end a second early. */
    private Call write(List<Instant> stored, List<Instant> times) {
        Duration life = Duration.between(now(), times.get(times.size() - 1)).plus(limits.longestPeriod());
        int ttl = Math.toIntExact(Math.max(0, life.toSeconds()) + 2);
        return stored.isEmpty()
                ? Call.of("allowances.put-first", ttl, times, name)
                : Call.of("allowances.put", ttl, times, name, stored);
    }

    private Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MILLIS);
    }
}
