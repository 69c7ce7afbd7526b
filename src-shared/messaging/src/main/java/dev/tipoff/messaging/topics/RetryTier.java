package dev.tipoff.messaging.topics;

import dev.tipoff.messaging.records.Retry;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * The retry topics. A record rests in a tier for that tier's stay at most, and then runs or is written again to the
 * tier that suits the time left. So a record is never behind one that waits much longer than itself, and an hour's
 * back-off takes a few dozen writes and no memory.
 */
public enum RetryTier {
    SHORT("retry", Duration.ofSeconds(2)),
    MEDIUM("retry-20s", Duration.ofSeconds(20)),
    LONG("retry-5m", Duration.ofMinutes(5));

    private final String topic;
    private final Duration stay;

    RetryTier(String topic, Duration stay) {
        this.topic = topic;
        this.stay = stay;
    }

    public static RetryTier forWait(Duration left) {
        return left.compareTo(LONG.stay) >= 0 ? LONG : left.compareTo(MEDIUM.stay) >= 0 ? MEDIUM : SHORT;
    }

    public String topic() {
        return topic;
    }

    /** How much longer a record of this tier rests. Never more than the stay, even if a clock was set back. */
    public Duration rest(Retry retry, Instant now) {
        Instant leaves = Collections.min(List.of(retry.due(), retry.queuedAt().plus(stay), now.plus(stay)));
        return Duration.between(now, leaves);
    }
}
