package dev.tipoff.delivery.render;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.fields.FieldType;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.delivery.brand.LinkParameters;
import dev.tipoff.delivery.brand.Words;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.text.OneLine;
import dev.tipoff.text.Snippet;
import io.quarkus.qute.TemplateData;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An article as a template sees it.
 *
 * @param byline its source and time, on the reader's clock
 * @param alerts the names of the alerts that it matched
 * @param otherOutlets in a digest, how many others had the story
 */
@TemplateData
@TemplateData(target = Snippet.class)
@TemplateData(target = Snippet.Span.class)
public record ArticleView(
        String title,
        @Nullable String url,
        String byline,
        @Nullable String source,
        ZonedDateTime time,
        Snippet snippet,
        List<String> alerts,
        List<FieldView> fields,
        int otherOutlets) {

    private static final int LONGEST_LABEL = 80;
    private static final int MOST_ALERTS = 10;

    public static ArticleView of(Excerpt excerpt, ZoneId zone, List<Alert> alerts, Words words) {
        String time = spell(excerpt.date(), zone, words);
        List<String> names = new ArrayList<>(
                alerts.stream().limit(MOST_ALERTS).map(ArticleView::label).toList());
        if (alerts.size() > MOST_ALERTS) {
            names.add(words.say("mail_more", alerts.size() - MOST_ALERTS));
        }
        return new ArticleView(
                excerpt.title(),
                excerpt.url(),
                excerpt.source() == null ? time : excerpt.source() + ", " + time,
                excerpt.source(),
                excerpt.date().atZone(zone),
                excerpt.snippet(),
                names,
                excerpt.fields().entries().stream()
                        .map(entry -> FieldView.of(entry, words, zone))
                        .toList(),
                0);
    }

    /** The value of one of the site's own fields. It is empty where the article has none. */
    public String field(String name) {
        return fields.stream()
                .filter(field -> Fields.key(field.name()).equals(Fields.key(name)))
                .map(FieldView::value)
                .findFirst()
                .orElse("");
    }

    /** Its fields that have a label, on one line. A location's coordinates would tell a reader nothing. */
    public String details() {
        return fields.stream()
                .filter(field -> !field.label().isEmpty() && !field.type().equals(FieldType.LOCATION.label()))
                .map(field -> field.label() + ": " + field.value())
                .collect(Collectors.joining(" · "));
    }

    /** As a mail links to it. */
    ArticleView with(LinkParameters parameters, Frequency frequency, int others) {
        return new ArticleView(
                title,
                url == null ? null : parameters.addTo(url, frequency),
                byline,
                source,
                time,
                snippet,
                alerts,
                fields,
                others);
    }

    static String spell(Instant time, ZoneId zone, Words words) {
        return words.date(Words.DateStyle.TIME, LocalDateTime.ofInstant(time, zone))
                + (zone.normalized().equals(ZoneOffset.UTC) ? " UTC" : "");
    }

    public static String label(Alert alert) {
        return OneLine.of(alert.label(), LONGEST_LABEL);
    }

    public String matched() {
        return String.join(", ", alerts);
    }

    /** The alerts after the first, under which a digest lists it. */
    public String alsoMatched() {
        return String.join(", ", alerts.subList(Math.min(1, alerts.size()), alerts.size()));
    }
}
