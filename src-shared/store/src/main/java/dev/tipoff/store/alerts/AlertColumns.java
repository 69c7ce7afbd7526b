package dev.tipoff.store.alerts;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Consent;
import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Schedule;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An alert as a row of {@code alerts}. */
final class AlertColumns {

    private AlertColumns() {}

    /** All but the id, in the order of the table's columns. */
    static List<@Nullable Object> of(Alert alert) {
        WebhookUrl webhook = alert.webhookUrl();
        Consent consent = alert.consent();
        GrammarVersion version = alert.search().version();
        return Arrays.asList(
                alert.subscriberId(),
                alert.query(),
                alert.name(),
                alert.schedule().code(),
                alert.status().label(),
                consent == null ? null : fields(consent),
                alert.createdAt(),
                webhook == null ? null : webhook.value(),
                alert.search().language(),
                version == GrammarVersion.V1 ? null : version.number(),
                alert.search().fields().isEmpty()
                        ? null
                        : alert.search().fields().types(),
                alert.publication().stored(),
                alert.options().stored());
    }

    static Alert read(Row row) {
        String webhook = row.getString("webhook_url");
        return new Alert(
                requireNonNull(row.getString("id")),
                requireNonNull(row.getString("subscriber_id")),
                new QueryText(
                        requireNonNull(row.getString("query")),
                        row.getString("language"),
                        row.isNull("language_version")
                                ? GrammarVersion.V1
                                : GrammarVersion.of(String.valueOf(row.getInt("language_version"))),
                        SiteFields.of(
                                "field_types.", requireNonNull(row.getMap("field_types", String.class, String.class))),
                        Publication.ofStored(row.getString("publication"))),
                row.getString("name"),
                Schedule.fromCode(requireNonNull(row.getString("schedule"))),
                AlertStatus.valueOf(requireNonNull(row.getString("status")).toUpperCase(Locale.ROOT)),
                row.isNull("consent")
                        ? null
                        : consent(requireNonNull(row.getMap("consent", String.class, String.class))),
                requireNonNull(row.getInstant("created_at")),
                webhook == null ? null : WebhookUrl.parse(webhook),
                AlertOptions.ofStored(row.getString("options")));
    }

    /** The time is text, since a site may have given it more finely than a timestamp holds. */
    private static Map<String, String> fields(Consent consent) {
        Map<String, String> fields = new TreeMap<>();
        Optional.ofNullable(consent.at()).ifPresent(at -> fields.put("at", at.toString()));
        Optional.ofNullable(consent.source()).ifPresent(source -> fields.put("source", source));
        return fields;
    }

    private static Consent consent(Map<String, String> fields) {
        String at = fields.get("at");
        return new Consent(at == null ? null : Instant.parse(at), fields.get("source"));
    }
}
