package dev.tipoff.core.schedule;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

public enum Frequency {
    IMMEDIATE,
    HOURLY,
    DAILY,
    WEEKLY;

    /** The spelling in the API and in topic names. */
    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean hasTimeOfDay() {
        return this == DAILY || this == WEEKLY;
    }
}
