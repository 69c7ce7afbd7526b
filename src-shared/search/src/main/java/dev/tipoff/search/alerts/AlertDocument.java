package dev.tipoff.search.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Consent;
import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.ParsedQuery;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.search.analysis.AlertFormat;
import dev.tipoff.search.analysis.Analysis;
import dev.tipoff.search.analysis.PublicationField;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.search.client.Stored;
import java.time.Instant;
import java.util.Locale;

/** An alert in the index. It is whole, since the percolator has no other copy. */
final class AlertDocument {

    static final String FIELDS = "id,subscriberId,createdAt,alert,publication";

    /** The field {@code fingerprint} of an active alert that has no query. No other has that field. */
    static final String UNMATCHABLE = "unmatchable";

    static final String LISTS = "lists";

    private AlertDocument() {}

    /** An alert that is not active has no query, so it costs percolation nothing and needs no filter. */
    static ObjectNode of(Alert alert, Analysis analysis, AlertFormat format) {
        ObjectNode document = withoutQuery(alert);
        if (alert.status() == AlertStatus.UNSUBSCRIBED) {
            return document;
        }
        ParsedQuery query = alert.parse();
        if (!query.lists().isEmpty()) {
            document.set(LISTS, SearchJson.strings(query.lists()));
        }
        return alert.isActive()
                ? document.put("route", Route.encode(alert)).setAll(analysis.fields(query, format))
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
        PublicationField.put(document, alert.publication());
        ObjectNode details = document.putObject("alert")
                .put("text", alert.query())
                .put("language", alert.search().language())
                .put("languageVersion", alert.search().version().number())
                .put("name", alert.name())
                .put("schedule", alert.schedule().code())
                .put("status", alert.status().label());
        if (!alert.search().fields().isEmpty()) {
            details.set("fieldTypes", alert.search().fields().json());
        }
        if (alert.webhookUrl() != null) {
            details.put("webhookUrl", alert.webhookUrl().value());
        }
        if (alert.options().stored() != null) {
            details.put("options", alert.options().stored());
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
                new QueryText(
                        details.path("text").asText(),
                        details.path("language").textValue(),
                        GrammarVersion.of(details.path("languageVersion").asText()),
                        SiteFields.read("fieldTypes", details.path("fieldTypes")),
                        PublicationField.read(source)),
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
                        : null,
                AlertOptions.ofStored(details.path("options").textValue()));
        return Stored.of(alert, hit);
    }
}
