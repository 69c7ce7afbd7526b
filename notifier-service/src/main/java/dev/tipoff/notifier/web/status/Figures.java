package dev.tipoff.notifier.web.status;

import io.quarkus.qute.TemplateExtension;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** How the pages write numbers and times. Templates call these as {@code figure:count(n)} and so on. */
final class Figures {

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm:ss", Locale.US).withZone(ZoneOffset.UTC);

    private Figures() {}

    @TemplateExtension(namespace = "figure")
    static String count(Long number) {
        return String.format(Locale.US, "%,d", number);
    }

    @TemplateExtension(namespace = "figure")
    static String time(Instant time) {
        return TIME.format(time);
    }

    /** Such as "3 min ago" or "in 2 h 5 min". */
    @TemplateExtension(namespace = "figure")
    static String distance(Instant time, Instant now) {
        Duration span = Duration.between(time, now).abs();
        String length;
        if (span.toDays() > 0) {
            length = span.toDays() + " d " + span.toHoursPart() + " h";
        } else if (span.toHours() > 0) {
            length = span.toHours() + " h " + span.toMinutesPart() + " min";
        } else {
            length = span.toMinutes() > 0 ? span.toMinutes() + " min" : span.toSeconds() + " s";
        }
        return time.isAfter(now) ? "in " + length : length + " ago";
    }

    static String counted(long number, String one, String many) {
        return count(number) + " " + (number == 1 ? one : many);
    }
}
