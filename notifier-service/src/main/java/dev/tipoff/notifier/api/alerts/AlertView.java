package dev.tipoff.notifier.api.alerts;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Consent;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.alert.WebhookFormat;
import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.QuietHours;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.notifier.api.WarningView;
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
@RegisterForReflection(
        targets = {
            AlertView.class,
            Frequency.class,
            AlertStatus.class,
            AlertOptions.Similar.class,
            AlertOptions.DigestSort.class,
            WebhookFormat.class
        })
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
        @Nullable Integer dayOfMonth,
        @Nullable QuietHoursView quietHours,
        AlertOptions.Similar similar,
        AlertOptions.DigestSort sort,
        @Nullable String webhookUrl,
        @Nullable WebhookFormat webhookFormat,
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

    @RegisterForReflection
    @Schema(name = "QuietHours", description = "In the alert's time zone, and on quarter hours")
    public record QuietHoursView(
            @Schema(examples = "22:00") String from,
            @Schema(examples = "07:00") String to) {}

    static AlertView of(
            Alert alert,
            @Nullable EmailAddress email,
            @Nullable LanguageTag locale,
            String feedUrl,
            List<WarningView> warnings,
            SiteFields declared) {
        QueryText search = alert.search();
        Schedule schedule = alert.schedule();
        QuietHours quiet = schedule.quietHours();
        WebhookUrl webhook = alert.webhookUrl();
        Consent consent = alert.consent();

        return new AlertView(
                alert.id(),
                alert.subscriberId(),
                email == null ? null : email.value(),
                locale == null ? null : locale.value(),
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
                schedule.frequency().hasTimeOfDay() ? schedule.time().toString() : null,
                schedule.frequency().hasDaysOfWeek()
                        ? schedule.days().stream()
                                .sorted()
                                .map(day -> day.name().toLowerCase(Locale.ROOT))
                                .toList()
                        : null,
                schedule.frequency() == Frequency.MONTHLY ? schedule.dayOfMonth() : null,
                quiet == null
                        ? null
                        : new QuietHoursView(quiet.from().toString(), quiet.to().toString()),
                alert.options().similar(),
                alert.options().sort(),
                webhook == null ? null : webhook.value(),
                webhook == null ? null : alert.options().webhookFormat(),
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
                dayOfMonth,
                quietHours,
                similar,
                sort,
                null,
                webhookFormat,
                status,
                consent,
                interpretation,
                warnings,
                feedUrl,
                kind.label());
    }
}
