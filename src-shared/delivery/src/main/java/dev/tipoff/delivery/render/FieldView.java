package dev.tipoff.delivery.render;

import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.fields.FieldValue;
import dev.tipoff.delivery.brand.Words;
import dev.tipoff.text.OneLine;
import io.quarkus.qute.TemplateData;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.stream.Collectors;

/**
 * What an article has in one of the site's own fields, as a template sees it.
 *
 * @param label empty where it has none
 * @param value all of its values, on one short line
 */
@TemplateData
public record FieldView(String name, String type, String label, String value) {

    private static final int LONGEST_VALUE = 200;

    static FieldView of(ArticleFields.Entry entry, Words words, ZoneId zone) {
        String values =
                entry.values().stream().map(value -> spell(value, zone, words)).collect(Collectors.joining(", "));
        return new FieldView(
                entry.field().name(),
                entry.field().type().label(),
                words.label(entry.field()).orElse(""),
                OneLine.of(values, LONGEST_VALUE));
    }

    private static String spell(FieldValue value, ZoneId zone, Words words) {
        if (value instanceof FieldValue.Moment moment) {
            return moment.wholeDay()
                    ? words.date(Words.DateStyle.DATE, LocalDateTime.ofInstant(moment.at(), ZoneOffset.UTC))
                    : ArticleView.spell(moment.at(), zone, words);
        }
        if (value instanceof FieldValue.Flag flag) {
            return words.say(flag.on() ? "field_yes" : "field_no");
        }
        if (value instanceof FieldValue.Point place) {
            return place.text();
        }
        return value instanceof FieldValue.Decimal number ? number.text() : ((FieldValue.Keyword) value).text();
    }
}
