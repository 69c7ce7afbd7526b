package dev.tipoff.core.schedule;

import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.Set;

/**
 * A schedule's stored form: {@code i:UTC}, {@code h:Asia/Kolkata}, {@code d:450:12345:Europe/Vienna},
 * {@code w:0:1:UTC} or {@code m:450:31:UTC}. The numbers are the minute of the day, and the ISO days or the day of the month. The zone is
 * last, as it may hold a colon. Quiet hours come first, as in {@code q:1320:420:i:UTC}.
 */
final class ScheduleCode {
    private ScheduleCode() {}

    static String write(Schedule schedule) {
        String start = switch (schedule.frequency()) {
            case IMMEDIATE -> "i";
            case HOURLY -> "h";
            case DAILY -> "d:" + timeAndDays(schedule);
            case WEEKLY -> "w:" + timeAndDays(schedule);
            case MONTHLY -> "m:" + minute(schedule.time()) + ":" + schedule.dayOfMonth();
        };
        QuietHours quiet = schedule.quietHours();
        return (quiet == null ? "" : "q:" + minute(quiet.from()) + ":" + minute(quiet.to()) + ":") + start + ":"
                + schedule.zone().getId();
    }

    static Schedule read(String code) {
        String[] parts = code.split(":", 2);
        return switch (parts[0]) {
            case "i" -> Schedule.of(Frequency.IMMEDIATE, ZoneId.of(parts[1]), null, null);
            case "h" -> Schedule.hourly(ZoneId.of(parts[1]));
            case "d" -> readTimed(Frequency.DAILY, parts[1]);
            case "w" -> readTimed(Frequency.WEEKLY, parts[1]);
            case "m" -> readMonthly(parts[1].split(":", 3));
            case "q" -> readQuiet(parts[1].split(":", 3));
            default -> throw new IllegalArgumentException("Not a schedule's code: " + code);
        };
    }

    private static String timeAndDays(Schedule schedule) {
        StringBuilder text = new StringBuilder().append(minute(schedule.time())).append(':');
        schedule.days().forEach(day -> text.append(day.getValue()));
        return text.toString();
    }

    private static Schedule readTimed(Frequency frequency, String text) {
        String[] parts = text.split(":", 3);
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        for (int i = 0; i < parts[1].length(); i++) {
            days.add(DayOfWeek.of(parts[1].charAt(i) - '0'));
        }
        return Schedule.of(frequency, ZoneId.of(parts[2]), time(parts[0]), days);
    }

    private static Schedule readMonthly(String[] parts) {
        return Schedule.of(Frequency.MONTHLY, ZoneId.of(parts[2]), time(parts[0]), null)
                .onDayOfMonth(Integer.parseInt(parts[1]));
    }

    private static Schedule readQuiet(String[] parts) {
        return read(parts[2]).withQuietHours(new QuietHours(time(parts[0]), time(parts[1])));
    }

    private static int minute(LocalTime time) {
        return time.toSecondOfDay() / 60;
    }

    private static LocalTime time(String minute) {
        return LocalTime.ofSecondOfDay(Long.parseLong(minute) * 60);
    }
}
