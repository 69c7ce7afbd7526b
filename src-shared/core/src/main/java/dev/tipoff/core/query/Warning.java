package dev.tipoff.core.query;

import dev.tipoff.core.i18n.Message;
import org.jspecify.annotations.Nullable;

/**
 * A part of an accepted query that may not do what its writer meant.
 *
 * @param code stable, for programs
 * @param position in code points from zero
 * @param suggestion the whole query as it may have been meant
 */
public record Warning(
        String code,
        Message wording,
        int position,
        @Nullable String suggestion) {
    public String detail() {
        return wording.inEnglish();
    }
}
