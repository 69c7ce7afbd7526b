package dev.tipoff.cli.files;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the dates of spreadsheets as ISO 8601, with a time only where they have one. What it does not know stays as
 * it is, for the record's reader.
 */
final class SpreadsheetDates {
    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";
    private static final String YEAR = "(?<year>\\d{4}|\\d\\d)";
    private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?";
    private static final String MONTH = "(?<month>[a-z]{3,9})\\.?";
    private static final String TIME = "(?:(?:,? (?:at )?|T)(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d))?"
            + "(?<fraction>\\.\\d+)?(?:\\h?(?<half>[ap])m)?(?<offset> ?(?:Z|UTC|GMT|[+-][\\d:]+))?)?";

    private static final Pattern YEAR_FIRST = date("(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)");
    private static final Pattern DAY_AND_NAME = date(DAY + "[- /]" + MONTH + ",?[- /]" + YEAR);
    private static final Pattern NAME_AND_DAY = date(MONTH + " " + DAY + ",? " + YEAR);
    private static final Pattern YEAR_LAST = date("(?<a>\\d\\d?)(?<mark>[-/.]) ?(?<b>\\d\\d?)\\k<mark> ?" + YEAR);

    /** Days since the spreadsheet epoch, from 1954 to 2091. */
    private static final Pattern SERIAL = Pattern.compile("[2-6]\\d{4}(?:[.,]\\d+)?");

    private static final LocalDate SERIAL_EPOCH = LocalDate.of(1899, 12, 30);

    private final @Nullable DateOrder order;

    SpreadsheetDates(@Nullable DateOrder order) {
        this.order = order;
    }

    String toIso(String field, String cell) {
        if (SERIAL.matcher(cell).matches()) {
            long seconds = Math.round(Double.parseDouble(cell.replace(',', '.')) * 86_400);
            LocalDateTime at = SERIAL_EPOCH.atStartOfDay().plusSeconds(seconds);
            return seconds % 86_400 == 0 ? at.toLocalDate().toString() : at.toString();
        }
        try {
            for (Pattern pattern : Arrays.asList(YEAR_FIRST, DAY_AND_NAME, NAME_AND_DAY)) {
                Matcher date = pattern.matcher(cell);
                if (date.matches()) {
                    return iso(date, month(date.group("month")), number(date, "day"));
                }
            }
            Matcher date = YEAR_LAST.matcher(cell);
            if (!date.matches()) {
                return cell;
            }
            return isDayFirst(field, date)
                    ? iso(date, number(date, "b"), number(date, "a"))
                    : iso(date, number(date, "a"), number(date, "b"));
        } catch (DateTimeException e) {
            throw new BadInput(field + " " + Text.quote(cell) + " is a day or a time that does not exist"
                    + (order == null ? "" : " with this --date-order") + ". Write it like 2026-01-31 09:21.");
        }
    }

    private boolean isDayFirst(String field, Matcher date) {
        if (order != null) {
            return order == DateOrder.DMY;
        }
        int first = number(date, "a");
        int second = number(date, "b");
        // No country that writes dots puts the month first.
        boolean dots = date.group("mark").equals(".");
        boolean clear = date.group("year").length() == 4 && (first > 12 || second > 12 || first == second);
        if (!dots && !clear) {
            throw new BadInput(field + " " + Text.quote(date.group()) + " can be read in more than one way."
                    + " Give --date-order dmy (day first) or --date-order mdy (month first).");
        }
        return second <= 12;
    }

    private static String iso(Matcher date, int month, int day) {
        int year = number(date, "year");
        if (date.group("year").length() == 2) {
            year += year < 70 ? 2000 : 1900;
        }
        if (date.group("hour") == null) {
            return LocalDate.of(year, month, day).toString();
        }
        int hour = number(date, "hour");
        String half = date.group("half");
        if (half != null) {
            hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        LocalTime time = LocalTime.of(hour, number(date, "minute"), number(date, "second"));
        return String.format(
                Locale.ROOT,
                "%sT%tT%s%s",
                LocalDate.of(year, month, day),
                time,
                Objects.toString(date.group("fraction"), ""),
                Objects.toString(date.group("offset"), ""));
    }

    private static int month(String text) {
        if (Character.isDigit(text.charAt(0))) {
            return Integer.parseInt(text);
        }
        return Arrays.stream(Month.values())
                .filter(month -> month.name().startsWith(text.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> new DateTimeException(text))
                .getValue();
    }

    private static int number(Matcher date, String group) {
        return Integer.parseInt(Objects.toString(date.group(group), "0"));
    }

    private static Pattern date(String day) {
        return Pattern.compile(WEEKDAY + day + TIME, Pattern.CASE_INSENSITIVE);
    }
}
