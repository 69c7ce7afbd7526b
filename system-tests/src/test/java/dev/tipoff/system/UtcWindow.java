package dev.tipoff.system;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** A window of a schedule in UTC. */
record UtcWindow(String frequency, Instant end) {

    static UtcWindow hourAt(Instant time) {
        return new UtcWindow("hourly", time.truncatedTo(ChronoUnit.HOURS).plus(Duration.ofHours(1)));
    }

    static UtcWindow dayAt(Instant time) {
        return new UtcWindow("daily", time.truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(1)));
    }

    /** Without the install's prefix. */
    String topic() {
        return frequency + "_" + end.toEpochMilli();
    }
}
