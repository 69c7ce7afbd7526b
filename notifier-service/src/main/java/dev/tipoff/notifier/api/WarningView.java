package dev.tipoff.notifier.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.query.Warning;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A warning in the API's JSON.
 *
 * @param position in the query, in characters from zero. It is zero for a warning about anything else
 */
@RegisterForReflection
@Schema(name = "Warning")
@JsonInclude(JsonInclude.Include.NON_NULL)
public record WarningView(
        String code, String detail, int position, @Nullable String suggestion) {
    public static List<WarningView> of(List<Warning> warnings, Function<Message, String> language) {
        return warnings.stream()
                .map(warning -> new WarningView(
                        warning.code(), language.apply(warning.wording()), warning.position(), warning.suggestion()))
                .toList();
    }
}
