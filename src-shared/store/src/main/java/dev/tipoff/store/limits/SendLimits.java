package dev.tipoff.store.limits;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** So many sends within each of some periods. The times that its methods take are in order, oldest first. */
public record SendLimits(List<Limit> all) {

    public record Limit(int most, Duration period) {}

    /** The first time, from the one given, at which another send keeps to every limit. It is never before the last send. */
    Instant next(List<Instant> times, Instant from) {
        Stream<Instant> free = all.stream()
                .filter(limit -> times.size() >= limit.most())
                .map(limit -> times.get(times.size() - limit.most()).plus(limit.period()));
        return Stream.of(free, times.stream(), Stream.of(from))
                .flatMap(each -> each)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** With one more, and without those that no longer bear on any limit. */
    List<Instant> with(List<Instant> times, Instant added) {
        int most = all.stream().mapToInt(Limit::most).max().orElseThrow();
        Instant oldest = added.minus(longestPeriod());
        return Stream.concat(times.stream().skip(Math.max(0, times.size() + 1 - most)), Stream.of(added))
                .filter(oldest::isBefore)
                .toList();
    }

    Duration longestPeriod() {
        return all.stream().map(Limit::period).max(Comparator.naturalOrder()).orElseThrow();
    }
}
