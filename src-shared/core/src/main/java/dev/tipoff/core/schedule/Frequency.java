package dev.tipoff.core.schedule;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Duration;
import java.util.Locale;

public enum Frequency {
    IMMEDIATE,
    HOURLY,
    DAILY,
    WEEKLY,
    MONTHLY;

    /** The spelling in the API and in topic names. */
    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean hasTimeOfDay() {
        return this == DAILY || this == WEEKLY || this == MONTHLY;
    }

    public boolean hasDaysOfWeek() {
        return this == DAILY || this == WEEKLY;
    }

    /** No window is longer. Quiet hours and daylight saving can add a day to each. */
    public Duration longestWindow() {
        return Duration.ofDays(
                switch (this) {
                    case IMMEDIATE, HOURLY -> 1;
                    case DAILY, WEEKLY -> 8;
                    case MONTHLY -> 32;
                });
    }
}
