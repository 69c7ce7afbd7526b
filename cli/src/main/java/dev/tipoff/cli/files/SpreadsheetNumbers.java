package dev.tipoff.cli.files;

import dev.tipoff.core.fields.FieldValue.Decimal;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of one table. {@code 1.200} has two readings, and is refused unless the table shows its mark. */
final class SpreadsheetNumbers {
    private static final Pattern CURRENCY = Pattern.compile("(?<=^|^[-+−])\\p{Sc}\\h?|\\h?\\p{Sc}$");
    private static final Set<DecimalMark> EITHER = Set.of(DecimalMark.values());

    private final Set<DecimalMark> allowed;
    private final Set<DecimalMark> shown = EnumSet.noneOf(DecimalMark.class);

    /** @param samples cells from the start of the table's columns of numbers */
    SpreadsheetNumbers(@Nullable DecimalMark given, char separator, List<String> samples) {
        allowed = given == null ? EITHER : Set.of(given);
        if (separator == ',') {
            shown.add(DecimalMark.POINT);
        }
        for (String sample : samples) {
            List<DecimalMark> fitting = EITHER.stream()
                    .filter(mark -> !readings(sample, Set.of(mark)).isEmpty())
                    .toList();
            if (fitting.size() == 1) {
                shown.addAll(fitting);
            }
        }
    }

    Decimal read(String field, String cell) {
        List<Decimal> readings = readings(cell, allowed);
        if (readings.isEmpty()) {
            throw new BadInput(field + " " + Text.quote(cell) + " is not a number"
                    + (allowed.size() == 1 ? " with this --decimal-mark" : "")
                    + ". Write it like 1200, with no unit, and several like 2; 3.");
        }
        if (readings.size() == 1) {
            return readings.get(0);
        }
        if (shown.size() == 1) {
            return readings(cell, shown).get(0);
        }
        throw new BadInput(field + " " + Text.quote(cell) + " can be "
                + readings.get(0).text() + " or " + readings.get(1).text()
                + ". Give --decimal-mark point (as in 1,234.5) or --decimal-mark comma (as in 1.234,5).");
    }

    private static List<Decimal> readings(String cell, Set<DecimalMark> marks) {
        String bare = CURRENCY.matcher(cell).replaceFirst("");
        return Stream.of(DecimalMark.values())
                .filter(marks::contains)
                .flatMap(mark -> mark.read(bare).stream())
                .distinct()
                .toList();
    }
}
