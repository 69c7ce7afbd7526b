package dev.tipoff.core.schedule;

import dev.tipoff.core.input.BadInput;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneRules;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * When a subscriber hears of an alert's matches. Immediate and hourly schedules have no use for a time or days, and
 * always hold the defaults, so that two which behave alike are equal.
 *
 * @param time when a daily, weekly or monthly window ends, on a quarter hour
 * @param days the days on which a daily window ends, or the one day of a weekly one; they iterate from Monday
 * @param dayOfMonth on which a monthly window ends. A month that lacks it takes its last
 */
public record Schedule(
        Frequency frequency,
        ZoneId zone,
        LocalTime time,
        Set<DayOfWeek> days,
        int dayOfMonth,
        @Nullable QuietHours quietHours) {
    public static final int LAST_DAY_OF_MONTH = 31;

    private static final ZoneId UTC = ZoneId.of("UTC");
    private static final Set<DayOfWeek> EVERY_DAY = Collections.unmodifiableSet(EnumSet.allOf(DayOfWeek.class));
    private static final long QUARTER_HOUR_NANOS = Duration.ofMinutes(15).toNanos();

    public Schedule {
        time = frequency.hasTimeOfDay() ? time : LocalTime.MIDNIGHT;
        days = frequency.hasDaysOfWeek() ? days : EVERY_DAY;
        dayOfMonth = frequency == Frequency.MONTHLY ? dayOfMonth : 1;
        validate(frequency, time, days, dayOfMonth);
        days = days.equals(EVERY_DAY) ? EVERY_DAY : Collections.unmodifiableSet(EnumSet.copyOf(days));
    }

    /** Fills in the defaults: UTC, 00:00, no quiet hours, and every day, Monday or the first of the month. */
    public static Schedule of(
            Frequency frequency, @Nullable ZoneId zone, @Nullable LocalTime time, @Nullable Set<DayOfWeek> days) {
        return new Schedule(
                frequency,
                Objects.requireNonNullElse(zone, UTC),
                Objects.requireNonNullElse(time, LocalTime.MIDNIGHT),
                Objects.requireNonNullElse(days, frequency == Frequency.WEEKLY ? Set.of(DayOfWeek.MONDAY) : EVERY_DAY),
                1,
                null);
    }

    public static Schedule immediate() {
        return of(Frequency.IMMEDIATE, null, null, null);
    }

    public static Schedule hourly(ZoneId zone) {
        return of(Frequency.HOURLY, zone, null, null);
    }

    /** Reads what {@link #code()} wrote. */
    public static Schedule fromCode(String code) {
        return ScheduleCode.read(code);
    }

    /** A short form in printable ASCII, without spaces. It is stored, so it never changes. */
    public String code() {
        return ScheduleCode.write(this);
    }

    public boolean isImmediate() {
        return frequency == Frequency.IMMEDIATE;
    }

    public Schedule onDayOfMonth(int day) {
        return new Schedule(frequency, zone, time, days, day, quietHours);
    }

    public Schedule withQuietHours(@Nullable QuietHours other) {
        return Objects.equals(other, quietHours) ? this : new Schedule(frequency, zone, time, days, dayOfMonth, other);
    }

    public boolean endsQuietHoursAt(Instant instant) {
        return isQuietAt(instant.minusNanos(1)) && !isQuietAt(instant);
    }

    public boolean isQuietAt(Instant instant) {
        return quietAround(instant).isPresent();
    }

    /**
     * The window that holds the instant. An immediate schedule overflows into the hourly windows of its zone. All that
     * would end within quiet hours are one window, which ends with them.
     */
    public Window windowAt(Instant instant) {
        Instant after =
                quietAround(instant).map(quiet -> quiet.start().minusNanos(1)).orElse(instant);
        if (isImmediate() && !after.equals(instant)) {
            return new Window(
                    Frequency.HOURLY, quietAround(instant).orElseThrow().end());
        }
        Instant due = frequency.hasTimeOfDay() ? nextTimeOfDay(after) : nextFullHour(after);
        return new Window(
                isImmediate() ? Frequency.HOURLY : frequency,
                quietAround(due).map(QuietHours.Span::end).orElse(due));
    }

    static void requireQuarterHour(String field, LocalTime time) {
        if (time.toNanoOfDay() % QUARTER_HOUR_NANOS != 0) {
            throw new BadInput(field + " must be on a quarter hour, such as 07:00 or 07:15, and " + time + " is not");
        }
    }

    private Optional<QuietHours.Span> quietAround(Instant instant) {
        return quietHours == null ? Optional.empty() : quietHours.around(instant, zone);
    }

    private boolean endsOn(LocalDate day) {
        return frequency == Frequency.MONTHLY
                ? day.getDayOfMonth() == Math.min(dayOfMonth, day.lengthOfMonth())
                : days.contains(day.getDayOfWeek());
    }

    private Instant nextFullHour(Instant after) {
        ZoneRules rules = zone.getRules();
        ZoneOffset offset = rules.getOffset(after);
        Instant hour = after.atOffset(offset)
                .truncatedTo(ChronoUnit.HOURS)
                .plusHours(1)
                .toInstant();
        if (rules.getOffset(hour).equals(offset)) {
            return hour;
        }
        // The clocks change first, and not always by whole hours.
        ZonedDateTime change = rules.nextTransition(after).getInstant().atZone(zone);
        boolean onFullHour = change.getMinute() == 0 && change.getSecond() == 0;
        return onFullHour ? change.toInstant() : nextFullHour(change.toInstant());
    }

    /** A time that the clocks repeat counts the first time. One that they skip comes later by the length of the gap. */
    private Instant nextTimeOfDay(Instant after) {
        // A gap can push yesterday's end into today.
        for (LocalDate day = LocalDate.ofInstant(after, zone).minusDays(1); ; day = day.plusDays(1)) {
            if (endsOn(day)) {
                Instant end = ZonedDateTime.of(day, time, zone).toInstant();
                if (end.isAfter(after)) {
                    return end;
                }
            }
        }
    }

    private static void validate(Frequency frequency, LocalTime time, Set<DayOfWeek> days, int dayOfMonth) {
        requireQuarterHour("time", time);
        if (dayOfMonth < 1 || dayOfMonth > LAST_DAY_OF_MONTH) {
            throw new BadInput("dayOfMonth must be from 1 to 31, and " + dayOfMonth + " is not");
        }
        if (frequency == Frequency.WEEKLY && days.size() != 1) {
            throw new BadInput("days must name exactly one day for a weekly alert, not " + days.size()
                    + "; a daily alert can have several");
        }
        if (days.isEmpty()) {
            throw new BadInput("days must name at least one day for a daily alert; leave it out for every day");
        }
    }
}
