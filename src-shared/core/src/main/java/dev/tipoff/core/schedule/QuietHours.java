package dev.tipoff.core.schedule;

import dev.tipoff.core.input.BadInput;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Optional;

/** The part of each day in which a reader wants no message. It may span midnight, and {@code to} is not within it. */
public record QuietHours(LocalTime from, LocalTime to) {
    /** The quiet hours of one day. */
    record Span(Instant start, Instant end) {}

    public QuietHours {
        Schedule.requireQuarterHour("quietHours.from", from);
        Schedule.requireQuarterHour("quietHours.to", to);
        if (from.equals(to)) {
            throw new BadInput(
                    "quietHours starts and ends at " + from + ". Give two different times, or leave it out.");
        }
    }

    /** Those that hold the instant, if any do. Daylight saving moves their ends as it does a digest's time. */
    Optional<Span> around(Instant instant, ZoneId zone) {
        LocalDate today = LocalDate.ofInstant(instant, zone);
        return today.minusDays(1)
                .datesUntil(today.plusDays(1))
                .map(day -> new Span(
                        ZonedDateTime.of(day, from, zone).toInstant(),
                        ZonedDateTime.of(to.isAfter(from) ? day : day.plusDays(1), to, zone)
                                .toInstant()))
                .filter(span -> !instant.isBefore(span.start()) && instant.isBefore(span.end()))
                .findFirst();
    }
}
