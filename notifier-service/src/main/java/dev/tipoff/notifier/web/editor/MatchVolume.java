package dev.tipoff.notifier.web.editor;

import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.search.articles.ArticleSearch.DayCount;
import io.quarkus.qute.TemplateData;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * How often a search matches, and its chart.
 *
 * @param suggestDigest the chosen frequency would bring many mails a day
 */
@TemplateData
public record MatchVolume(long total, long perDay, long perWeek, boolean suggestDigest, List<Bar> bars, Bar peak) {

    /** @param height in percent of the highest */
    @TemplateData
    public record Bar(String day, long count, long height) {}

    /** A young install, or a young topic, is measured over the days since its first match, and at least these. */
    private static final int FEWEST_DAYS = 7;

    private static final int MANY_SINGLE_MAILS = 5;
    private static final int MANY_FOR_HOURLY = 12;

    /** Nothing where there was no match. */
    public static Optional<MatchVolume> of(
            List<DayCount> days, Frequency frequency, Function<LocalDate, String> format) {
        long most = days.stream().mapToLong(DayCount::count).max().orElse(0);
        if (most == 0) {
            return Optional.empty();
        }
        long total = days.stream().mapToLong(DayCount::count).sum();
        long span = Math.max(
                FEWEST_DAYS, days.stream().dropWhile(day -> day.count() == 0).count());
        double rate = (double) total / span;
        List<Bar> bars = days.stream()
                .map(day -> new Bar(format.apply(day.date()), day.count(), 100 * day.count() / most))
                .toList();
        return Optional.of(new MatchVolume(
                total,
                Math.round(rate),
                Math.round(rate * 7),
                (frequency == Frequency.IMMEDIATE && rate >= MANY_SINGLE_MAILS)
                        || (frequency == Frequency.HOURLY && rate >= MANY_FOR_HOURLY),
                bars,
                Collections.max(bars, Comparator.comparingLong(Bar::count))));
    }

    public String firstDay() {
        return bars.get(0).day();
    }
}
