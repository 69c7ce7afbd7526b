package dev.tipoff.notifier.api.alerts;

import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.WebhookFormat;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.notifier.api.Values.OneOrMore;
import dev.tipoff.notifier.api.Values.TextOrNumber;
import dev.tipoff.notifier.api.Values.Timestamp;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Describes what {@code AlertJson} reads. */
@Schema(name = "AlertFields", description = "In a patch, null brings back a field's default")
record AlertFields(
        @Nullable TextOrNumber id,
        @Nullable String email,
        @Nullable TextOrNumber subscriberId,

        @Schema(description = "The language of the subscriber's mail and pages", examples = "de") @Nullable
        String locale,

        @Schema(description = "A name of tipoff.publications") @Nullable
        String publication,

        @Nullable String query,

        @Schema(description = "Chooses the word forms. Default: the install's", examples = "de") @Nullable
        String language,

        @Schema(description = "The grammar that reads the query. Default: the stored text's, or else today's") @Nullable
        Integer languageVersion,

        @Schema(
                description =
                        "The types of the site's fields that the query is read with. Default: the stored text's, or else today's")
        @Nullable
        Map<String, String> fieldTypes,

        @Schema(maxLength = 200) @Nullable String name,
        @Nullable Frequency frequency,
        @Schema(examples = "Europe/Vienna") @Nullable String timeZone,

        @Schema(description = "On a quarter hour", examples = "07:30") @Nullable
        String time,

        @Schema(description = "Such as monday, mon or mon-fri") @Nullable
        OneOrMore days,

        @Schema(description = "Of a monthly alert, from 1 to 31. A month that lacks the day takes its last") @Nullable
        Integer dayOfMonth,

        AlertView.@Nullable QuietHoursView quietHours,

        @Schema(description = "once tells the copies of a story once")
        AlertOptions.@Nullable Similar similar,

        @Schema(description = "The order within a digest") AlertOptions.@Nullable DigestSort sort,
        @Nullable AlertStatus status,
        @Nullable ConsentInput consent,

        @Schema(description = "Mails the reader a link, and the alert starts when they confirm it") @Nullable
        Boolean confirm,

        @Schema(description = "Takes the place of mail") @Nullable
        String webhookUrl,

        @Nullable WebhookFormat webhookFormat) {
    @Schema(name = "ConsentInput")
    record ConsentInput(@Nullable Timestamp at, @Nullable String source) {}

    @Schema(
            name = "AlertInput",
            description = "It needs an email, unless its subscriberId is known or it has a webhookUrl",
            allOf = AlertFields.class,
            requiredProperties = "query")
    interface WithQuery {}
}
