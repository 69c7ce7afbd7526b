package dev.tipoff.core.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * A part of an accepted query that may not do what its writer meant.
 *
 * @param code stable, for programs
 * @param position in code points from zero
 * @param suggestion the whole query as it may have been meant
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Warning(
        String code, String detail, int position, @Nullable String suggestion) {}
