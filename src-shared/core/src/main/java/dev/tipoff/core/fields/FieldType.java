package dev.tipoff.core.fields;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import java.util.Arrays;
import java.util.Locale;

/** What a field of the site's own holds. */
public enum FieldType {
    KEYWORD,
    NUMBER,
    DATE,
    BOOLEAN,
    LOCATION;

    /** @param what names the setting or the field that has this text */
    public static FieldType named(String what, String text) {
        return Arrays.stream(values())
                .filter(type -> type.name().equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() -> new BadInput(
                        what + " is " + Text.quote(text) + ". Use one of: keyword, number, date, boolean, location."));
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
