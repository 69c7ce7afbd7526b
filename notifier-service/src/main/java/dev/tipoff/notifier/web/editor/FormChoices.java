package dev.tipoff.notifier.web.editor;

import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.delivery.brand.Words;
import dev.tipoff.text.forms.Language;
import io.quarkus.qute.TemplateData;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the lists of an alert's form offer. */
public final class FormChoices {
    /** A radio button, a check box or an option. */
    @TemplateData
    public record Choice(String value, String label, String detail, boolean chosen) {}

    private static final Predicate<String> PLACE = Pattern.compile(
                    "(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)/.+|UTC")
            .asMatchPredicate();
    private static final List<String> ZONES =
            ZoneId.getAvailableZoneIds().stream().sorted().toList();
    private static final int QUARTER_HOURS = 96;

    /** Those that the list leaves out and a browser may have, such as US/Eastern, with spaces between. */
    static final String OTHER_ZONES = ZONES.stream().filter(PLACE.negate()).collect(Collectors.joining(" "));

    public static final String ALL_ZONES = String.join(" ", ZONES);

    private FormChoices() {}

    public static List<Choice> frequencies(Words words, Frequency chosen) {
        return of(Frequency.values(), words, "frequency", "frequency_text", Set.of(chosen));
    }

    public static List<Choice> days(Words words, Set<DayOfWeek> chosen) {
        return of(DayOfWeek.values(), words, "day", "day_short", chosen);
    }

    static List<Choice> daysOfMonth(Words words, int chosen) {
        return IntStream.rangeClosed(1, Schedule.LAST_DAY_OF_MONTH)
                .mapToObj(day -> new Choice(
                        String.valueOf(day),
                        day == Schedule.LAST_DAY_OF_MONTH ? words.say("form_last_day") : String.valueOf(day),
                        "",
                        day == chosen))
                .toList();
    }

    /** The publication's comes first, and is chosen by naming none. The API takes names that the list leaves out, such as de-AT. */
    static List<Choice> languages(Language usual, String chosen) {
        Stream<String> others = Stream.of(Language.values())
                .filter(each -> each != usual)
                .sorted(Comparator.comparing(Language::ownName))
                .map(Language::code);
        return Stream.of(Stream.of(""), others, Stream.of(chosen))
                .flatMap(codes -> codes)
                .distinct()
                .map(code -> new Choice(
                        code,
                        code.isEmpty()
                                ? usual.ownName()
                                : Language.named(code).map(Language::ownName).orElse(code),
                        "",
                        code.equals(chosen)))
                .toList();
    }

    static List<Choice> times(LocalTime chosen) {
        return Stream.iterate(LocalTime.MIDNIGHT, time -> time.plusMinutes(15))
                .limit(QUARTER_HOURS)
                .map(time -> new Choice(time.toString(), time.toString(), "", time.equals(chosen)))
                .toList();
    }

    /** The API takes zones that the list leaves out, such as +02:00. */
    static List<Choice> zones(String chosen) {
        return Stream.concat(ZONES.stream().filter(PLACE), Stream.of(chosen))
                .distinct()
                .map(zone -> new Choice(zone, zone.replace('_', ' '), "", zone.equals(chosen)))
                .toList();
    }

    static <E extends Enum<E>> List<Choice> of(E[] all, Words words, String labels, String details, Set<E> chosen) {
        return Stream.of(all)
                .map(each -> new Choice(
                        each.name().toLowerCase(Locale.ROOT),
                        words.of(labels, each),
                        words.of(details, each),
                        chosen.contains(each)))
                .toList();
    }
}
