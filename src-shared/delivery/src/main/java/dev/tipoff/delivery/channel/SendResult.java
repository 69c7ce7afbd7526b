package dev.tipoff.delivery.channel;

import dev.tipoff.store.history.Outcome;
import java.time.Duration;

/**
 * What a send came to.
 *
 * @param retryAfter how long the other side asked us to stay away
 * @param uncountedFailures above zero where this failure is to use up no attempt: how often the message has failed
 */
public record SendResult(Outcome outcome, String detail, Duration retryAfter, int uncountedFailures) {

    public static SendResult of(Outcome outcome, String detail) {
        return new SendResult(outcome, detail, Duration.ZERO, 0);
    }

    public static SendResult uncounted(Outcome outcome, String detail, int failures) {
        return new SendResult(outcome, detail, Duration.ZERO, failures);
    }
}
