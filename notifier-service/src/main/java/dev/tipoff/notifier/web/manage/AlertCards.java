package dev.tipoff.notifier.web.manage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.QuietHours;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.delivery.brand.Words;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.text.OneLine;
import io.quarkus.qute.TemplateData;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.time.DayOfWeek;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts an alert into the reader's words. */
@Singleton
public class AlertCards {

    /**
     * An alert as a template sees it. It has no webhook URL, which is a secret of the site's.
     *
     * @param key its id, ready for a query string
     * @param named it has a name apart from its query
     * @param status as the API spells it
     */
    @TemplateData
    public record Card(
            String key,
            String name,
            boolean named,
            String query,
            String when,
            String status,
            String statusText,
            boolean webhook,
            String feedUrl) {}

    private static final int LONGEST_NAME = 200;
    private static final int LONGEST_QUERY = 400;

    private final Links links;

    AlertCards(Links links) {

        this.links = links;
    }

    public Card of(Alert alert, Words words) {
        return new Card(
                URLEncoder.encode(alert.id(), UTF_8),
                OneLine.of(alert.label(), LONGEST_NAME),
                alert.name() != null,
                OneLine.of(alert.query(), LONGEST_QUERY),
                when(alert.schedule(), words),
                alert.status().label(),
                words.of("status", alert.status()),
                alert.webhookUrl() != null,
                links.toFeed(alert));
    }

    static String when(Schedule schedule, Words words) {
        Set<DayOfWeek> days = schedule.days();
        String key = "when_" + schedule.frequency().label();
        if (schedule.frequency() == Frequency.DAILY && days.size() < DayOfWeek.values().length) {
            key = days.equals(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY)) ? "when_weekdays" : "when_days";
        }
        if (schedule.frequency() == Frequency.MONTHLY && schedule.dayOfMonth() == Schedule.LAST_DAY_OF_MONTH) {
            key = "when_month_end";
        }
        String when = words.say(
                key,
                schedule.time().toString(),
                schedule.zone().getId().replace('_', ' '),
                days.stream().map(day -> words.of("day", day)).collect(Collectors.joining(", ")),
                schedule.dayOfMonth());
        QuietHours quiet = schedule.quietHours();
        return quiet == null
                ? when
                : words.say(
                        "when_quiet", when, quiet.from().toString(), quiet.to().toString());
    }
}
