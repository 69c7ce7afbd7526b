package dev.tipoff.notifier.web.page;

import dev.tipoff.delivery.brand.Words;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Tells a reader who has met a limit when it ends. */
public record TryLater(Duration left) {
    private static final long MINUTES_SHOWN = 90;

    public static TryLater until(Instant time, Clock clock) {
        return new TryLater(Duration.between(clock.instant(), time).plusSeconds(1));
    }

    public String text(Words words) {
        long minutes = (left.toSeconds() + 58) / 60;
        return words.say("trouble_too_many_text") + " "
                + (minutes <= MINUTES_SHOWN
                        ? words.say("retry_minutes", Math.max(1, minutes))
                        : words.say("retry_hours", (minutes + 59) / 60));
    }

    /** The form as it was typed, with the status and the header of a limit. */
    public Response of(Response form) {
        return Response.fromResponse(form)
                .status(429)
                .header("Retry-After", left.toSeconds())
                .build();
    }
}
