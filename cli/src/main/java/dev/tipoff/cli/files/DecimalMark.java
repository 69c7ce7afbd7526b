package dev.tipoff.cli.files;

import dev.tipoff.core.fields.FieldValue.Decimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What stands before a number's fraction. The other mark, a space or an apostrophe may part its thousands. */
public enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    private final char mark;
    private final Pattern number;

    DecimalMark(char mark, char thousands) {
        this.mark = mark;
        // India writes 12,34,567.
        String grouped = "[1-9]\\d{0,2}(?<gap>[" + thousands + "\\h'’])"
                + "(?:(?:\\d{3}\\k<gap>){0,12}|(?:\\d\\d\\k<gap>){1,12})\\d{3}";
        this.number = Pattern.compile(
                "(?<sign>[-+−]?)(?<whole>" + grouped + "|\\d*)(?<rest>(?:[" + mark + "]\\d+)?(?:[eE][-+]?\\d+)?)");
    }

    /** Nothing where the text is no number with this mark. */
    Optional<Decimal> read(String text) {
        Matcher parts = number.matcher(text);
        return parts.matches()
                ? Decimal.parse(parts.group("sign")
                        + parts.group("whole").replaceAll("\\D", "")
                        + parts.group("rest").replace(mark, '.'))
                : Optional.empty();
    }
}
