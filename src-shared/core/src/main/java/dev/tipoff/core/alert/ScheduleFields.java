package dev.tipoff.core.alert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.QuietHours;
import dev.tipoff.core.schedule.Schedule;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fields of an alert that make up its schedule. They are read as people spell them. */
final class ScheduleFields {
    private static final Map<String, String> ZONES = ZoneId.getAvailableZoneIds().stream()
            .collect(Collectors.toUnmodifiableMap(id -> id.toLowerCase(Locale.ROOT), id -> id));
    private static final Pattern TIME =
            Pattern.compile("(?i)(\\d{1,2})(?:[:.](\\d\\d)(?::(\\d\\d))?)?\\h?(?:([ap])\\.?m\\.?)?");
    private static final Pattern DAY_SEPARATOR = Pattern.compile("[,;|/ ]+");
    private static final Pattern RANGE_DASH = Pattern.compile(" ?[-–] ?");

    private static final Pattern TIME_RANGE = Pattern.compile("(?i)(.+?) ?(?:[-–—]|to) ?(.+)");
    private static final Pattern DAY_OF_MONTH = Pattern.compile("(?i)(\\d{1,2})(?:st|nd|rd|th|\\.0?)?");

    /** As Google Alerts words them, by their keys. */
    private static final Map<String, Frequency> FREQUENCY_PHRASES = Map.of(
            "asithappens",
            Frequency.IMMEDIATE,
            "atmostonceaday",
            Frequency.DAILY,
            "onceaday",
            Frequency.DAILY,
            "atmostonceaweek",
            Frequency.WEEKLY,
            "onceaweek",
            Frequency.WEEKLY,
            "atmostonceamonth",
            Frequency.MONTHLY,
            "onceamonth",
            Frequency.MONTHLY);

    private ScheduleFields() {}

    static Schedule read(Fields fields) {
        Frequency frequency = frequency(fields);
        return Schedule.of(
                        frequency == null ? Frequency.IMMEDIATE : frequency,
                        zone(fields.line(fields.nameInUse("timeZone", "tz", "zone"))),
                        time("time", fields.line("time")),
                        days(fields.list(fields.nameInUse("days", "day"))))
                .onDayOfMonth(dayOfMonth(fields.line("dayOfMonth")))
                .withQuietHours(quietHours(fields));
    }

    static void write(ObjectNode json, Schedule schedule) {
        Frequency frequency = schedule.frequency();
        json.put("frequency", frequency.label()).put("timeZone", schedule.zone().getId());
        if (frequency.hasTimeOfDay()) {
            json.put("time", schedule.time().toString());
        }
        if (frequency.hasDaysOfWeek()) {
            ArrayNode days = json.putArray("days");
            schedule.days().forEach(day -> days.add(day.name().toLowerCase(Locale.ROOT)));
        }
        if (frequency == Frequency.MONTHLY) {
            json.put("dayOfMonth", schedule.dayOfMonth());
        }
        QuietHours quiet = schedule.quietHours();
        if (quiet != null) {
            json.putObject("quietHours")
                    .put("from", quiet.from().toString())
                    .put("to", quiet.to().toString());
        }
    }

    private static int dayOfMonth(@Nullable String text) {
        if (text == null) {
            return 1;
        }
        Matcher day = DAY_OF_MONTH.matcher(text);
        if (day.matches()) {
            return number(day.group(1));
        }
        if (text.equalsIgnoreCase("last")) {
            return Schedule.LAST_DAY_OF_MONTH;
        }
        throw new BadInput("dayOfMonth " + Text.quote(text) + " is not a day. Write a number from 1 to 31, or last.");
    }

    /** An object or, as a table has them, a text such as {@code 22:00-07:00}. */
    private static @Nullable QuietHours quietHours(Fields alert) {
        JsonNode given = alert.get("quietHours");
        if (given == null || (given.isTextual() && alert.line("quietHours") == null)) {
            return null;
        }
        if (given.isObject()) {
            Fields ends = new Fields("quietHours", given);
            return quietHours(ends.line("from"), ends.line("to"));
        }
        Matcher range = TIME_RANGE.matcher(given.isTextual() ? Text.oneLine(given.asText()) : "");
        return range.matches() ? quietHours(range.group(1), range.group(2)) : quietHours(null, null);
    }

    private static QuietHours quietHours(@Nullable String start, @Nullable String end) {
        LocalTime from = time("quietHours.from", start);
        LocalTime to = time("quietHours.to", end);
        if (from == null || to == null) {
            throw new BadInput(
                    "quietHours needs a start and an end. Write {\"from\": \"22:00\", \"to\": \"07:00\"} or 22:00-07:00.");
        }
        return new QuietHours(from, to);
    }

    private static @Nullable Frequency frequency(Fields fields) {
        String text = fields.line("frequency");
        Frequency phrased = text == null ? null : FREQUENCY_PHRASES.get(Fields.key(text));
        return phrased == null ? EnumField.read(fields, "frequency", Frequency.values()) : phrased;
    }

    private static @Nullable ZoneId zone(@Nullable String text) {
        if (text == null) {
            return null;
        }
        try {
            String key = text.toLowerCase(Locale.ROOT).replace(' ', '_');
            return ZoneId.of(ZONES.getOrDefault(key, text.toUpperCase(Locale.ROOT)));
        } catch (DateTimeException e) {
            throw new BadInput("timeZone " + Text.quote(text)
                    + " is not a time zone. Use a name such as Europe/Vienna, America/New_York or UTC.");
        }
    }

    private static @Nullable LocalTime time(String field, @Nullable String text) {
        if (text == null) {
            return null;
        }
        Matcher time = TIME.matcher(text);
        if (time.matches()) {
            int hour = number(time.group(1));
            int minute = number(time.group(2));
            int second = number(time.group(3));
            String half = time.group(4);
            // A spreadsheet saves 07:12 as the fraction 0.30, which must not pass for half past midnight.
            boolean clear = half == null ? text.contains(":") && hour < 24 : hour >= 1 && hour <= 12;
            if (clear && minute < 60 && second < 60) {
                int hourOfDay = half == null ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
                return LocalTime.of(hourOfDay, minute, second);
            }
        }
        throw new BadInput(field + " " + Text.quote(text) + " is not a time of day. Write it like 07:30 or 18:00.");
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    private static @Nullable Set<DayOfWeek> days(List<String> items) {
        if (items.isEmpty()) {
            return null;
        }
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        DAY_SEPARATOR
                .splitAsStream(RANGE_DASH.matcher(String.join(",", items)).replaceAll("-"))
                .filter(word -> !word.isEmpty())
                .forEach(word -> addDays(word, days));
        return days;
    }

    /** Adds one day, or a range such as {@code mon-fri}. */
    private static void addDays(String word, Set<DayOfWeek> days) {
        int dash = word.indexOf('-');
        DayOfWeek last = day(word.substring(dash + 1));
        for (DayOfWeek day = dash < 0 ? last : day(word.substring(0, dash)); day != last; day = day.plus(1)) {
            days.add(day);
        }
        days.add(last);
    }

    private static DayOfWeek day(String word) {
        String start = Fields.key(word).toUpperCase(Locale.ROOT);
        for (DayOfWeek day : DayOfWeek.values()) {
            if (start.length() >= 3 && (day.name() + "S").startsWith(start)) {
                return day;
            }
        }
        throw new BadInput("days has " + Text.quote(word) + ", which is not a day. Write monday, mon or mon-fri.");
    }
}
