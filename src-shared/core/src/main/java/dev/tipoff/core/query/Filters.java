package dev.tipoff.core.query;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tipoff.core.fields.FieldType;
import dev.tipoff.core.fields.FieldValue.Decimal;
import dev.tipoff.core.fields.FieldValue.Moment;
import dev.tipoff.core.fields.FieldValue.Point;
import dev.tipoff.core.fields.SiteField;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.Text;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what follows the name of a field that is not text. */
public final class Filters {
    private static final Pattern COMPARISON = Pattern.compile("(<=|>=|[<>=]?+) *+(.*+)");
    private static final Pattern WITHIN = Pattern.compile("within *+\\((.*), *+([0-9.]++) *+(km|m|mi) *+\\)");
    private static final Map<String, Double> METERS = Map.of("m", 1.0, "km", 1000.0, "mi", 1609.344);

    /** What people put around a domain. */
    private static final Pattern AROUND_DOMAIN = Pattern.compile("^(?:[a-z]++://)?+(?:www\\.(?=.)|\\*?+\\.)*+|[./]++$");

    /** @param first and {@code last} differ for a date without a time */
    private record Bound(double first, double last, String text) {}

    private Filters() {}

    /** A site's address without its scheme, its {@code www.} and a last slash. */
    public static String domain(String lowerCase) {
        return AROUND_DOMAIN.matcher(lowerCase).replaceAll("");
    }

    /** @param value in lower case, and not empty */
    static Query.Filter of(Field field, String value, int position) {
        if (field instanceof Field.Listed listed) {
            return listed(listed.of(), value, position);
        }
        if (field instanceof Field.Whole whole) {
            return new Query.Value(whole.name(), whole.name().equals(Query.Value.SITE) ? site(value, position) : value);
        }
        SiteField declared = ((Field.Typed) field).declared();
        return switch (declared.type()) {
            case BOOLEAN -> new Query.Value(declared.name(), String.valueOf(flag(declared, value, position)));
            case LOCATION -> within(declared, value, position);
            default -> range(declared, value.replace("≤", "<=").replace("≥", ">="), position);
        };
    }

    private static Query.Filter listed(Field field, String name, int position) {
        if (field instanceof Field.Whole whole) {
            return new Query.ValueInList(whole.name(), listName(name, position));
        }
        throw new QueryError(Message.of("list_wrong_field"), position);
    }

    static String listName(String name, int position) {
        try {
            return NamedList.name(name);
        } catch (BadInput e) {
            throw new QueryError(e.wording(), position);
        }
    }

    private static String site(String value, int position) {
        String domain = domain(value);
        if (domain.isEmpty() || domain.chars().anyMatch(point -> "/* ".indexOf(point) >= 0)) {
            throw new QueryError(Message.of("value_not_domain"), position);
        }
        return domain;
    }

    private static boolean flag(SiteField field, String value, int position) {
        try {
            return Fields.flag(field.name(), JsonNodeFactory.instance.textNode(value));
        } catch (BadInput e) {
            throw new QueryError(Message.of("value_not_boolean", field.name(), Text.excerpt(value)), position);
        }
    }

    private static Query.Within within(SiteField field, String value, int position) {
        Matcher circle = WITHIN.matcher(value);
        return (circle.matches() ? Point.parse(circle.group(1)) : Optional.<Point>empty())
                .flatMap(centre -> Decimal.parse(circle.group(2))
                        .filter(radius -> radius.position() > 0)
                        .map(radius -> new Query.Within(
                                field,
                                centre,
                                radius.position() * requireNonNull(METERS.get(circle.group(3))),
                                radius.text() + circle.group(3))))
                .orElseThrow(() -> new QueryError(Message.of("value_not_location", field.name()), position));
    }

    private static Query.Range range(SiteField field, String value, int position) {
        String[] ends = value.split(" *+\\.\\. *+", -1);
        if (ends.length == 2 && (ends[0].isEmpty() != ends[1].isEmpty())) {
            return range(field, ends[0].isEmpty() ? "<=" + ends[1] : ">=" + ends[0], position);
        }
        if (ends.length == 2) {
            Bound from = bound(field, ends[0], position);
            Bound to = bound(field, ends[1], position);
            if (from.first() > to.last()) {
                throw new QueryError(
                        Message.of("value_range_reversed", field.name(), to.text(), from.text()), position);
            }
            return new Query.Range(field, from.first(), to.last(), from.text() + ".." + to.text());
        }
        Matcher comparison = COMPARISON.matcher(value);
        String sign = comparison.matches() ? comparison.group(1) : "";
        Bound bound = bound(field, value.substring(sign.length()).strip(), position);
        double endless = Double.POSITIVE_INFINITY;
        return switch (sign) {
            case "<=" -> new Query.Range(field, -endless, bound.last(), sign + bound.text());
            case "<" -> new Query.Range(field, -endless, Math.nextDown(bound.first()), sign + bound.text());
            case ">=" -> new Query.Range(field, bound.first(), endless, sign + bound.text());
            case ">" -> new Query.Range(field, Math.nextUp(bound.last()), endless, sign + bound.text());
            default -> new Query.Range(field, bound.first(), bound.last(), bound.text());
        };
    }

    private static Bound bound(SiteField field, String text, int position) {
        String name = field.name();
        if (field.type() == FieldType.NUMBER) {
            return Decimal.parse(text)
                    .map(number -> new Bound(number.position(), number.position(), number.text()))
                    .orElseThrow(
                            () -> new QueryError(Message.of("value_not_number", name, Text.excerpt(text)), position));
        }
        try {
            Moment moment = Moment.parse(name, text);
            return new Bound(moment.position(), moment.end(), moment.text());
        } catch (BadInput e) {
            throw new QueryError(Message.of("value_not_date", name, Text.excerpt(text)), position);
        }
    }
}
