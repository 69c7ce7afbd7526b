package dev.tipoff.core.schedule;

import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The time whose matches go into one digest. It is half-open: {@code end} belongs to the next window. */
public record Window(Frequency frequency, Instant end) {
    private static final Pattern NAME = Pattern.compile("(hourly|daily|weekly|monthly)_(0|[1-9][0-9]{0,17})");

    public Window {
        if (frequency == Frequency.IMMEDIATE) {
            throw new IllegalArgumentException("A window is hourly, daily, weekly or monthly");
        }
    }

    /** Reads only what {@link #name()} writes, so that someone else's topic is never taken for a window. */
    public static Optional<Window> parse(String name) {
        Matcher parts = NAME.matcher(name);
        if (!parts.matches()) {
            return Optional.empty();
        }
        Frequency frequency = Frequency.valueOf(parts.group(1).toUpperCase(Locale.ROOT));
        return Optional.of(new Window(frequency, Instant.ofEpochMilli(Long.parseLong(parts.group(2)))));
    }

    /** Such as {@code hourly_1592553600000}: the window's topic, less the install's prefix. */
    public String name() {
        return frequency.label() + "_" + end.toEpochMilli();
    }

    public boolean hasEnded(Instant now) {
        return !now.isBefore(end);
    }
}
