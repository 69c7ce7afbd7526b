package dev.tipoff.delivery.channel.webhook;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.input.Text;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.text.Snippet;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The body of a call. docs/webhooks.md describes it to receivers, so it can only be added to. */
@RegisterForReflection
record WebhookPayload(String type, Instant timestamp, Data data) {

    @RegisterForReflection
    record Data(
            String subscriberId,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String publication,

            String frequency,
            List<Source> alerts,
            List<Listed> articles) {}

    /** @param more how many of its matches are not listed */
    @RegisterForReflection
    record Source(
            String id,
            String name,
            String query,
            int more,
            @Nullable String moreUrl) {

        static Source of(Alert alert, int more, @Nullable String moreUrl) {
            return new Source(alert.id(), alert.label(), alert.query(), more, moreUrl);
        }
    }

    @RegisterForReflection
    record Listed(
            String id,
            String title,
            @Nullable String url,
            @Nullable String source,
            Instant date,
            String snippet,
            List<Highlight> highlights,
            List<String> alertIds,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) ObjectNode fields) {
        static Listed of(Excerpt excerpt, List<String> alertIds) {
            List<Highlight> highlights = new ArrayList<>();
            int start = 0;
            for (Snippet.Span span : excerpt.snippet().spans()) {
                int end = start + Text.length(span.text());
                if (span.matched()) {
                    highlights.add(new Highlight(start, end));
                }
                start = end;
            }
            return new Listed(
                    excerpt.articleId(),
                    excerpt.title(),
                    excerpt.url(),
                    excerpt.source(),
                    excerpt.date(),
                    excerpt.snippet().text(),
                    highlights,
                    alertIds,
                    excerpt.fields().json());
        }
    }

    /** In code points of the snippet. */
    @RegisterForReflection
    record Highlight(int start, int end) {}
}
