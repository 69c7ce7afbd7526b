package dev.tipoff.notifier.api.alerts;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Consent;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.notifier.api.WarningView;
import dev.tipoff.store.subscribers.Subscriber;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * An alert in the API's JSON.
 *
 * @param fieldTypes only where the fields that are declared today would give the query another meaning
 * @param destination stands in for {@code webhookUrl} in the export that a reader downloads
 */
@RegisterForReflection(targets = {AlertView.class, Frequency.class, AlertStatus.class})
@Schema(name = "Alert")
@JsonInclude(JsonInclude.Include.NON_NULL)
public record AlertView(
        String id,
        String subscriberId,
        @Nullable String email,
        @Nullable String locale,
        @Nullable String publication,
        String query,
        @Nullable String language,
        int languageVersion,
        @Nullable Map<String, String> fieldTypes,
        String name,
        Frequency frequency,
        String timeZone,
        @Nullable String time,
        @Nullable List<String> days,
        @Nullable String webhookUrl,
        AlertStatus status,
        @Nullable ConsentView consent,
        String interpretation,
        List<WarningView> warnings,
        String feedUrl,
        @Nullable String destination) {
    @RegisterForReflection
    @Schema(name = "Consent")
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record ConsentView(
            @Nullable Instant at, @Nullable String source) {}

    static AlertView of(
            Alert alert,
            @Nullable Subscriber subscriber,
            String feedUrl,
            List<WarningView> warnings,
            SiteFields declared) {
        QueryText search = alert.search();
        Schedule schedule = alert.schedule();
        boolean hasTime = schedule.frequency().hasTimeOfDay();
        WebhookUrl webhook = alert.webhookUrl();
        Consent consent = alert.consent();

        return new AlertView(
                alert.id(),
                alert.subscriberId(),
                subscriber == null ? null : subscriber.address().value(),
                subscriber == null ? null : subscriber.localeTag(),
                alert.publication().stored(),
                alert.query(),
                alert.search().language(),
                alert.search().version().number(),
                search.equals(search.under(search.version(), declared))
                        ? null
                        : search.fields().types(),
                alert.label(),
                schedule.frequency(),
                schedule.zone().getId(),
                hasTime ? schedule.time().toString() : null,
                hasTime
                        ? schedule.days().stream()
                                .sorted()
                                .map(day -> day.name().toLowerCase(Locale.ROOT))
                                .toList()
                        : null,
                webhook == null ? null : webhook.value(),
                alert.status(),
                consent == null ? null : new ConsentView(consent.at(), consent.source()),
                alert.parse().interpretation(),
                warnings,
                feedUrl,
                null);
    }

    /** Without the URL of a webhook, which is the site's secret. */
    public AlertView forReader() {
        Destination.Kind kind = webhookUrl == null ? Destination.Kind.MAIL : Destination.Kind.WEBHOOK;
        return new AlertView(
                id,
                subscriberId,
                email,
                locale,
                publication,
                query,
                language,
                languageVersion,
                fieldTypes,
                name,
                frequency,
                timeZone,
                time,
                days,
                null,
                status,
                consent,
                interpretation,
                warnings,
                feedUrl,
                kind.label());
    }
}
