package dev.tipoff.delivery.channel;

import dev.tipoff.store.history.Outcome;
import java.time.Duration;

/**
 * What a send came to.
 *
 * @param retryAfter how long the other side asked us to stay away
 */
public record SendResult(Outcome outcome, String detail, Duration retryAfter) {

    public static SendResult of(Outcome outcome, String detail) {
        return new SendResult(outcome, detail, Duration.ZERO);
    }
}
