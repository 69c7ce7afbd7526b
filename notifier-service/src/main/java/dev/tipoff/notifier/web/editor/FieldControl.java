package dev.tipoff.notifier.web.editor;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.fields.FieldValue;
import dev.tipoff.core.fields.SiteField;
import dev.tipoff.core.query.Interpretation;
import dev.tipoff.notifier.http.Form;
import dev.tipoff.text.OneLine;
import io.quarkus.qute.TemplateData;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a reader has filled in for one of the site's own fields. It stands for a filter at the end of the query.
 *
 * @param first the lower bound, the keywords, {@code true} or {@code false}, or the place
 * @param second the upper bound, or the radius
 */
@TemplateData
public record FieldControl(SiteField field, String label, String first, String second) {
    private static final List<String> RADII = List.of("1km", "2km", "5km", "10km", "25km", "50km", "100km");
    private static final String USUAL_RADIUS = "25km";

    /** One that has a comma stands in quotes. */
    private static final Pattern KEYWORD = Pattern.compile(" *+(?:\"([^\"]++)\"|([^,]++))");

    private static final Pattern PLAIN = Pattern.compile("[-+.0-9<>=]++");
    private static final String BOUND = "(-?+[0-9]++(?:\\.[0-9]++)?+|[0-9]{4}-[0-9]{2}-[0-9]{2})";
    private static final Pattern RANGE = Pattern.compile(">=" + BOUND + "|<=" + BOUND + "|" + BOUND + "\\.\\." + BOUND);
    private static final Pattern CIRCLE = Pattern.compile("within\\(([^,]++),([^,]++),([^,)]++)\\)");

    static FieldControl empty(SiteField field, String label) {
        return new FieldControl(field, label, "", "");
    }

    /** The name of its first input. That of the second has {@code -2} after it. */
    public String id() {
        return "field-" + field.key();
    }

    public String type() {
        return field.type().label();
    }

    public List<FormChoices.Choice> radii() {
        return Stream.concat(RADII.stream(), Stream.of(radius()))
                .distinct()
                .map(each -> new FormChoices.Choice(
                        each, each.replaceFirst("(?<=[0-9])(?=[a-z])", " "), "", each.equals(radius())))
                .toList();
    }

    FieldControl submitted(Form form) {
        return new FieldControl(
                field,
                label,
                OneLine.flatten(form.get(id())).strip(),
                OneLine.flatten(form.get(id() + "-2")).strip());
    }

    /** Empty where nothing is filled in. What is no value of the field makes a query that is refused with its name. */
    String filter() {
        String value = switch (field.type()) {
            case NUMBER, DATE ->
                first.isEmpty()
                        ? (second.isEmpty() ? "" : plain("<=" + second))
                        : plain(second.isEmpty() ? ">=" + first : first + ".." + second);
            case LOCATION ->
                first.isEmpty()
                        ? ""
                        : FieldValue.Point.parse(first)
                                .map(place ->
                                        "within(" + place.text() + ',' + Interpretation.quotedIfNeeded(radius()) + ')')
                                .orElseGet(() -> Interpretation.quotedIfNeeded(first));
            case KEYWORD, BOOLEAN -> keywords();
        };
        return value.isEmpty() ? "" : field.name() + ':' + value;
    }

    /** The control that gives just this filter, if there is one. */
    Optional<FieldControl> giving(String filter) {
        String value = filter.substring(field.name().length() + 1);
        Matcher range = RANGE.matcher(value);
        Matcher circle = CIRCLE.matcher(value);
        FieldControl filled = switch (field.type()) {
            case NUMBER, DATE ->
                range.matches() ? new FieldControl(field, label, either(range, 1, 3), either(range, 2, 4)) : this;
            case LOCATION ->
                circle.matches()
                        ? new FieldControl(field, label, circle.group(1) + ", " + circle.group(2), circle.group(3))
                        : this;
            case BOOLEAN -> value.matches("true|false") ? new FieldControl(field, label, value, "") : this;
            case KEYWORD ->
                new FieldControl(
                        field,
                        label,
                        value.replaceAll("^\\(|\\)$", "")
                                .replace(" OR ", ", ")
                                .replaceAll("(^|, )\"([^\",]++)\"", "$1$2"),
                        "");
        };
        return Optional.of(filled).filter(control -> control.filter().equals(filter));
    }

    /** As a reader would type it among others. */
    static String asTyped(String keyword) {
        return keyword.contains(",") ? '"' + keyword + '"' : keyword;
    }

    private String radius() {
        return second.isEmpty() ? USUAL_RADIUS : second;
    }

    private String keywords() {
        List<String> keywords = KEYWORD.matcher(first)
                .results()
                .map(keyword -> either(keyword, 1, 2).strip())
                .filter(keyword -> !keyword.isEmpty())
                .map(keyword -> keyword.matches("(?i)and|or|not")
                        ? '"' + keyword + '"'
                        : Interpretation.quotedIfNeeded(keyword))
                .toList();
        return keywords.size() > 1 ? "(" + String.join(" OR ", keywords) + ")" : String.join("", keywords);
    }

    private static String plain(String comparison) {
        return PLAIN.matcher(comparison).matches() ? comparison : Interpretation.quotedIfNeeded(comparison);
    }

    private static String either(MatchResult found, int group, int other) {
        return requireNonNullElse(found.group(group), requireNonNullElse(found.group(other), ""));
    }
}
