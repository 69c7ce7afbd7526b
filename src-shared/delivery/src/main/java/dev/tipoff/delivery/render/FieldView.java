package dev.tipoff.delivery.render;

import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.fields.FieldLabels;
import dev.tipoff.core.fields.FieldValue;
import dev.tipoff.text.OneLine;
import io.quarkus.qute.TemplateData;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * What an article has in one of the site's own fields, as a template sees it.
 *
 * @param label empty where it has none
 * @param value all of its values, on one short line
 */
@TemplateData
public record FieldView(String name, String type, String label, String value) {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM yyyy", Locale.US);
    private static final int LONGEST_VALUE = 200;

    static FieldView of(ArticleFields.Entry entry, FieldLabels labels, ZoneId zone) {
        String values = entry.values().stream().map(value -> spell(value, zone)).collect(Collectors.joining(", "));
        return new FieldView(
                entry.field().name(),
                entry.field().type().label(),
                labels.of(entry.field()).orElse(""),
                OneLine.of(values, LONGEST_VALUE));
    }

    private static String spell(FieldValue value, ZoneId zone) {
        if (value instanceof FieldValue.Moment moment) {
            return moment.wholeDay()
                    ? DAY.format(moment.at().atZone(ZoneOffset.UTC))
                    : ArticleView.spell(moment.at(), zone);
        }
        if (value instanceof FieldValue.Flag flag) {
            return flag.on() ? "yes" : "no";
        }
        if (value instanceof FieldValue.Point place) {
            return place.text();
        }
        return value instanceof FieldValue.Decimal number ? number.text() : ((FieldValue.Keyword) value).text();
    }
}
