package dev.tipoff.system.client;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;

public final class Texts {
    private Texts() {}

    /** Figures read the same whatever the machine's locale. */
    @FormatMethod
    public static String text(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
