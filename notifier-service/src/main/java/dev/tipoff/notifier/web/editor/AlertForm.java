package dev.tipoff.notifier.web.editor;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.notifier.alerts.AlertChoices;
import dev.tipoff.notifier.http.Form;
import dev.tipoff.text.OneLine;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The form of an alert as it is filled in. It holds the days of a daily and the day of a weekly alert side by side, as
 * the page does.
 *
 * @param language empty for the install's
 */
public record AlertForm(
        String query,
        String language,
        String name,
        Frequency frequency,
        LocalTime time,
        Set<DayOfWeek> days,
        DayOfWeek day,
        ZoneId zone) {

    private static final LocalTime MORNING = LocalTime.of(7, 0);
    private static final Set<DayOfWeek> EVERY_DAY = Set.of(DayOfWeek.values());

    /** What a link fills in. A frequency that it misspells is left at the default. */
    public static AlertForm linked(Form link, ZoneId zone) {
        return new AlertForm(
                line(link.get("q").isEmpty() ? link.get("query") : link.get("q")),
                language(link),
                line(link.get("name")),
                named(Frequency.values(), link.get("frequency")).orElse(Frequency.IMMEDIATE),
                MORNING,
                EVERY_DAY,
                DayOfWeek.MONDAY,
                zone);
    }

    public static AlertForm of(Alert alert) {
        Schedule schedule = alert.schedule();
        Frequency frequency = schedule.frequency();
        return new AlertForm(
                line(alert.query()),
                Objects.requireNonNullElse(alert.search().language(), ""),
                Objects.requireNonNullElse(alert.name(), ""),
                frequency,
                frequency == Frequency.DAILY || frequency == Frequency.WEEKLY ? schedule.time() : MORNING,
                frequency == Frequency.DAILY ? schedule.days() : EVERY_DAY,
                Collections.min(schedule.days()),
                schedule.zone());
    }

    /** @throws BadInput for a choice that the page does not offer */
    public static AlertForm submitted(Form form, ZoneId zone) {
        try {
            return new AlertForm(
                    line(form.get("query")),
                    language(form),
                    line(form.get("name")),
                    choice(Frequency.values(), form.get("frequency"), Frequency.IMMEDIATE),
                    form.get("time").isEmpty() ? MORNING : LocalTime.parse(form.get("time")),
                    form.all("days").stream()
                            .map(each -> choice(DayOfWeek.values(), each, DayOfWeek.MONDAY))
                            .collect(Collectors.toSet()),
                    choice(DayOfWeek.values(), form.get("day"), DayOfWeek.MONDAY),
                    form.get("timeZone").isEmpty() ? zone : ZoneId.of(form.get("timeZone")));
        } catch (DateTimeException e) {
            throw new BadInput("The time or its zone is not one that the form offers.");
        }
    }

    boolean lacksDays() {
        return frequency == Frequency.DAILY && days.isEmpty();
    }

    /** By today's grammar, also for a stored alert: what is saved is what the preview has shown. */
    QueryText queryText() {
        return new QueryText(query, language.isEmpty() ? null : language, GrammarVersion.CURRENT);
    }

    /** The name is taken as the API would take it. */
    public AlertChoices search() {
        return new AlertChoices(
                new QueryText(query.strip(), queryText().language(), GrammarVersion.CURRENT),
                AlertJson.name(name, query),
                new Schedule(frequency, zone, time, frequency == Frequency.WEEKLY ? Set.of(day) : days));
    }

    private static String language(Form form) {
        return OneLine.of(form.get("language"), AlertJson.MAX_LANGUAGE_LENGTH);
    }

    /** A text field would drop a line break, and so join two words. */
    private static String line(String text) {
        return OneLine.flatten(text);
    }

    private static <E extends Enum<E>> E choice(E[] choices, String text, E absent) {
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
