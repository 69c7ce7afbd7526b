package dev.tipoff.core.net;

import static java.util.Objects.requireNonNullElse;

import io.netty.handler.codec.DateFormatter;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How long an answer asks us to stay away: RFC 9110, section 10.2.3. */
public final class RetryAfter {

    /** Netty throws on a longer one. */
    private static final int LONGEST_DATE = 64;

    private RetryAfter() {}

    /** A date counts from the answer's own {@code Date}, since the receiver's clock may differ from ours. */
    public static Duration of(Function<String, @Nullable String> header, Instant now) {
        String asked = requireNonNullElse(header.apply("Retry-After"), "");
        if (asked.matches("\\d{1,18}")) {
            return Duration.ofSeconds(Long.parseLong(asked));
        }
        Instant answered = date(requireNonNullElse(header.apply("Date"), "")).orElse(now);
        return date(asked)
                .filter(answered::isBefore)
                .map(until -> Duration.between(answered, until))
                .orElse(Duration.ZERO);
    }

    private static Optional<Instant> date(String text) {
        return Optional.of(text)
                .filter(date -> date.length() <= LONGEST_DATE)
                .map(DateFormatter::parseHttpDate)
                .map(Date::toInstant);
    }
}
