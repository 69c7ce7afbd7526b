package dev.tipoff.delivery.channel.webhook;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** For how long one URL has answered this process with 429 and nothing else, and what follows from that. */
final class Throttling {

    /** @param counts whether the answer uses up an attempt */
    record Delay(Duration pause, boolean counts) {}

    private static final Duration SHORTEST_GUESS = Duration.ofSeconds(5);
    private static final Duration LONGEST_GUESS = Duration.ofMinutes(15);
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

    /** A daily quota has been renewed by then. */
    private static final Duration UNCOUNTED_FOR = Duration.ofHours(25);

    private Instant first = Instant.EPOCH;
    private Instant last = Instant.EPOCH;

    /** @param asked zero without a {@code Retry-After}. The pause is then as long as the throttling has lasted, and so doubles */
    synchronized Delay note(Instant now, Duration asked) {
        if (now.isAfter(last.plus(LONGEST_PAUSE.multipliedBy(2)))) {
            first = now;
        }
        last = now;
        Duration lasted = Duration.between(first, now);
        Duration pause = asked.isZero()
                ? Collections.min(List.of(Collections.max(List.of(lasted, SHORTEST_GUESS)), LONGEST_GUESS))
                : Collections.min(List.of(asked, LONGEST_PAUSE));
        return new Delay(pause, lasted.compareTo(UNCOUNTED_FOR) > 0);
    }

    synchronized void end() {
        last = Instant.EPOCH;
    }
}
