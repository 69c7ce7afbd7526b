package dev.tipoff.notifier.api.feeds;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import io.quarkus.runtime.configuration.DurationConverter;
import java.time.Duration;
import java.util.Locale;

/** A feed's interval as text, in the form that the settings take. */
final class PollInterval {

    private static final Duration LONGEST = Duration.ofDays(30);

    private PollInterval() {}

    /** To the second. */
    static Duration parse(String text) {
        Duration interval;
        try {
            interval = DurationConverter.parseDuration(text.toLowerCase(Locale.ROOT));
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw refusal(text);
        }
        if (interval == null || interval.toSeconds() < 1 || interval.compareTo(LONGEST) > 0) {
            throw refusal(text);
        }
        return Duration.ofSeconds(interval.toSeconds());
    }

    static String format(Duration interval) {
        long seconds = interval.toSeconds();
        return seconds % 3600 == 0
                ? interval.toHours() + "h"
                : seconds % 60 == 0 ? interval.toMinutes() + "m" : seconds + "s";
    }

    private static BadInput refusal(String text) {
        return new BadInput(
                "interval must be a time from 1s to 30d, such as 90s, 15m or 2h, and not " + Text.quote(text) + ".");
    }
}
