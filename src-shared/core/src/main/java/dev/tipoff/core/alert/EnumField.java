package dev.tipoff.core.alert;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.Text;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a field that holds one of a few words, in any letter case. */
final class EnumField {
    private EnumField() {}

    static <E extends Enum<E>> @Nullable E read(Fields fields, String name, E[] choices) {
        String word = fields.line(name);
        if (word == null) {
            return null;
        }
        for (E choice : choices) {
            if (choice.name().equalsIgnoreCase(word)) {
                return choice;
            }
        }
        String known = Arrays.stream(choices)
                .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
        throw new BadInput(name + " " + Text.quote(word) + " is not known. Use one of: " + known + ".");
    }
}
