package dev.tipoff.search.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Consent;
import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.core.query.QueryParser;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.search.articles.QueryCompiler;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.search.client.Stored;
import java.time.Instant;
import java.util.Locale;

/** An alert in the index. It is whole, since the percolator has no other copy. */
final class AlertDocument {

    static final String FIELDS = "id,subscriberId,createdAt,alert";

    /** In place of the fingerprint of an active alert that has no query. */
    static final String UNMATCHABLE = "unmatchable";

    private AlertDocument() {}

    /** An alert that is not active has no query, so it costs percolation nothing and needs no filter. */
    static ObjectNode of(Alert alert) {
        ObjectNode document = withoutQuery(alert).put("fingerprint", alert.fingerprint());
        return alert.isActive()
                ? document.put("route", Route.encode(alert))
                        .set("query", QueryCompiler.compile(alert.parse().query()))
                : document;
    }

    /** For an alert whose query is refused, so that it is listed and can be reported. */
    static ObjectNode unmatchable(Alert alert) {
        return withoutQuery(alert).put("fingerprint", alert.isActive() ? UNMATCHABLE : null);
    }

    private static ObjectNode withoutQuery(Alert alert) {
        ObjectNode document = SearchJson.object()
                .put("id", alert.id())
                .put("subscriberId", alert.subscriberId())
                .put("createdAt", alert.createdAt().toString());
        ObjectNode details = document.putObject("alert")
                .put("text", alert.query())
                .put("languageVersion", QueryParser.LANGUAGE_VERSION)
                .put("name", alert.name())
                .put("schedule", alert.schedule().code())
                .put("status", alert.status().label());
        if (alert.webhookUrl() != null) {
            details.put("webhookUrl", alert.webhookUrl().value());
        }
        if (alert.consent() != null) {
            SearchJson.putTime(
                    details.putObject("consent").put("source", alert.consent().source()),
                    "at",
                    alert.consent().at());
        }
        if (alert.awaitsConfirmation()) {
            document.put("awaitedSince", alert.createdAt().toString());
        }

        return document;
    }

    static Stored<Alert> read(JsonNode hit) {
        JsonNode source = hit.path("_source");
        JsonNode details = source.path("alert");
        JsonNode consent = details.path("consent");
        Alert alert = new Alert(
                source.path("id").asText(),
                source.path("subscriberId").asText(),
                details.path("text").asText(),
                details.path("name").textValue(),
                Schedule.fromCode(details.path("schedule").asText()),
                AlertStatus.valueOf(details.path("status").asText().toUpperCase(Locale.ROOT)),
                consent.isObject()
                        ? new Consent(
                                SearchJson.time(consent.path("at")),
                                consent.path("source").textValue())
                        : null,
                Instant.parse(source.path("createdAt").asText()),
                details.has("webhookUrl")
                        ? WebhookUrl.parse(details.path("webhookUrl").asText())
                        : null);
        return Stored.of(alert, hit);
    }
}
