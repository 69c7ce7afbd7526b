package dev.tipoff.delivery.channel.webhook;

import dev.tipoff.core.alert.WebhookFormat;
import dev.tipoff.delivery.channel.SendResult;
import dev.tipoff.delivery.channel.chat.ChatFormat;
import dev.tipoff.store.history.Outcome;
import java.time.Duration;

/**
 * What one call came to.
 *
 * @param status {@link #NO_STATUS} where the receiver gave none
 * @param text the start of the answer's body on one line or, without a status, the cause
 */
public record WebhookAnswer(int status, String text, Duration retryAfter) {

    public static final int NO_STATUS = 0;

    static WebhookAnswer none(String cause) {
        return new WebhookAnswer(NO_STATUS, cause, Duration.ZERO);
    }

    public SendResult result(WebhookFormat format) {
        Outcome outcome = outcome(format);
        return new SendResult(outcome, outcome == Outcome.SENT ? "" : detail(), retryAfter, 0);
    }

    boolean isTooManyRequests(WebhookFormat format) {
        return meantStatus(format) == 429;
    }

    private Outcome outcome(WebhookFormat format) {
        if (meantStatus(format) / 100 == 2) {
            return Outcome.SENT;
        }
        if (status == 410) {
            return Outcome.WEBHOOK_GONE;
        }
        return ChatFormat.of(format).filter(chat -> chat.isFinal(status, text)).isPresent()
                ? Outcome.RETRIES_USED_UP
                : Outcome.WEBHOOK_FAILED;
    }

    private int meantStatus(WebhookFormat format) {
        return ChatFormat.of(format).map(chat -> chat.status(status, text)).orElse(status);
    }

    private String detail() {
        return status == NO_STATUS
                ? text
                : "status " + status + (status / 100 == 3 ? ", and redirects are not followed" : "")
                        + (text.isEmpty() ? "" : ": " + text);
    }
}
