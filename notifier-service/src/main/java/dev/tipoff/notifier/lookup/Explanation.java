package dev.tipoff.notifier.lookup;

import io.quarkus.qute.TemplateData;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What became of one article for one subscriber.
 *
 * @param articleId what was asked for, where there is no such article
 */
@RegisterForReflection
@TemplateData
@Schema(name = "Explanation")
public record Explanation(
        String subscriberId,
        String articleId,
        @Nullable String title,
        @Nullable String url,
        Finding answer,
        List<OfAlert> alerts) {

    @RegisterForReflection
    @TemplateData
    @Schema(name = "AlertExplanation")
    public record OfAlert(String alertId, String query, Finding answer) {}
}
