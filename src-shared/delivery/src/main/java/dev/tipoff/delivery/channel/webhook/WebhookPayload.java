package dev.tipoff.delivery.channel.webhook;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.delivery.channel.CallBody;
import dev.tipoff.delivery.channel.OutgoingMessage;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.text.Snippet;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The body of a call. docs/webhooks.md describes it to receivers, so it can only be added to. */
@RegisterForReflection
record WebhookPayload(String type, Instant timestamp, Data data) {

    static WebhookPayload of(String type, Instant now, Excerpt excerpt, List<Alert> alerts) {
        Data data = new Data(
                alerts.get(0).subscriberId(),
                alerts.get(0).publication().stored(),
                Frequency.IMMEDIATE.label(),
                alerts.stream().map(alert -> Source.of(alert, 0, null)).toList(),
                List.of(Listed.of(excerpt, alerts.stream().map(Alert::id).toList(), 0)));
        return new WebhookPayload(type, now, data);
    }

    static WebhookPayload of(
            DigestPlan plan,
            Map<String, Excerpt> excerpts,
            Map<String, Alert> alerts,
            Function<DigestPlan.Tally, String> toMatches) {
        Data data = new Data(
                plan.subscriberId(),
                plan.destination().publication().stored(),
                plan.window().frequency().label(),
                plan.alerts().stream()
                        .map(tally -> Source.of(
                                requireNonNull(alerts.get(tally.alertId())),
                                tally.more(),
                                tally.more() == 0 ? null : toMatches.apply(tally)))
                        .toList(),
                plan.items().stream()
                        .map(item -> Listed.of(
                                requireNonNull(excerpts.get(item.articleId())), item.alertIds(), item.otherOutlets()))
                        .toList());
        return new WebhookPayload("alert.digest", plan.window().end(), data);
    }

    CallBody body() {
        return CallBody.json(this, OutgoingMessage.LARGEST_DIGEST);
    }

    @RegisterForReflection
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Data(
            String subscriberId,
            @Nullable String publication,
            String frequency,
            List<Source> alerts,
            List<Listed> articles) {}

    /** @param more how many of its matches are not listed */
    @RegisterForReflection
    @JsonInclude(JsonInclude.Include.NON_NULL)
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
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Listed(
            String id,
            String title,
            @Nullable String url,
            @Nullable String source,
            Instant date,
            String snippet,
            List<Highlight> highlights,
            List<String> alertIds,
            @Nullable Integer otherOutlets,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) ObjectNode fields) {
        static Listed of(Excerpt excerpt, List<String> alertIds, int otherOutlets) {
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
                    otherOutlets == 0 ? null : otherOutlets,
                    excerpt.fields().json());
        }
    }

    /** In code points of the snippet. */
    @RegisterForReflection
    record Highlight(int start, int end) {}
}
