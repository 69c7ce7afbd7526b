package dev.tipoff.notifier.web.editor;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.notifier.alerts.AlertChoices;
import dev.tipoff.notifier.alerts.Queries;
import dev.tipoff.notifier.http.Form;
import dev.tipoff.text.OneLine;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The form of an alert as it is filled in. It holds the days of a daily and the day of a weekly alert side by side, as
 * the page does.
 */
public record AlertForm(
        SearchForm search,
        String name,
        Frequency frequency,
        LocalTime time,
        Set<DayOfWeek> days,
        DayOfWeek day,
        int dayOfMonth,
        ZoneId zone,
        MoreOptions more) {

    public static final LocalTime MORNING = LocalTime.of(7, 0);
    private static final Set<DayOfWeek> EVERY_DAY = Set.of(DayOfWeek.values());

    /** What a link fills in. A frequency that it misspells is left at the default. */
    static AlertForm linked(Form link, SearchForm search, ZoneId zone) {
        return new AlertForm(
                search,
                OneLine.flatten(link.get("name")),
                named(Frequency.values(), link.get("frequency")).orElse(Frequency.IMMEDIATE),
                MORNING,
                EVERY_DAY,
                DayOfWeek.MONDAY,
                1,
                zone,
                MoreOptions.OF_NEW_ALERT);
    }

    static AlertForm of(Alert alert, SearchForm search) {
        Schedule schedule = alert.schedule();
        Frequency frequency = schedule.frequency();
        return new AlertForm(
                search,
                Objects.requireNonNullElse(alert.name(), ""),
                frequency,
                frequency.hasTimeOfDay() ? schedule.time() : MORNING,
                frequency == Frequency.DAILY ? schedule.days() : EVERY_DAY,
                Collections.min(schedule.days()),
                schedule.dayOfMonth(),
                schedule.zone(),
                MoreOptions.of(alert));
    }

    /** @throws BadInput for a choice that the page does not offer */
    static AlertForm submitted(Form form, SearchForm search, ZoneId zone, @Nullable Alert stored) {
        try {
            return new AlertForm(
                    search,
                    OneLine.flatten(form.get("name")),
                    choice(Frequency.values(), form.get("frequency"), Frequency.IMMEDIATE),
                    form.get("time").isEmpty() ? MORNING : LocalTime.parse(form.get("time")),
                    form.all("days").stream()
                            .map(each -> choice(DayOfWeek.values(), each, DayOfWeek.MONDAY))
                            .collect(Collectors.toSet()),
                    choice(DayOfWeek.values(), form.get("day"), DayOfWeek.MONDAY),
                    form.get("dayOfMonth").isEmpty()
                            ? (stored == null ? 1 : stored.schedule().dayOfMonth())
                            : ChronoField.DAY_OF_MONTH.checkValidIntValue(Integer.parseInt(form.get("dayOfMonth"))),
                    form.get("timeZone").isEmpty() ? zone : ZoneId.of(form.get("timeZone")),
                    (stored == null ? MoreOptions.OF_NEW_ALERT : MoreOptions.of(stored)).changedBy(form));
        } catch (DateTimeException | NumberFormatException e) {
            throw new BadInput("The day, the time or its zone is not one that the form offers.");
        }
    }

    boolean lacksDays() {
        return frequency == Frequency.DAILY && days.isEmpty();
    }

    /** The name is taken as the API would take it. */
    AlertChoices choices(Queries queries) {
        return new AlertChoices(
                search.query(queries),
                AlertJson.name(name, search.text()),
                Schedule.of(frequency, zone, time, frequency == Frequency.WEEKLY ? Set.of(day) : days)
                        .onDayOfMonth(dayOfMonth)
                        .withQuietHours(more.quietHours()),
                more.options());
    }

    static <E extends Enum<E>> E choice(E[] choices, String text, E absent) {
        return text.isEmpty()
                ? absent
                : named(choices, text).orElseThrow(() -> new BadInput(Text.quote(text) + " is not among the choices."));
    }

    private static <E extends Enum<E>> Optional<E> named(E[] choices, String text) {
        return Stream.of(choices)
                .filter(choice -> choice.name().equalsIgnoreCase(text))
                .findFirst();
    }
}
