package dev.tipoff.notifier.api.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.NearMiss;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.core.query.Warning;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.delivery.brand.Editions;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says which fields of a request had no effect on the alert that came of it. */
@Singleton
class FieldWarnings {
    private static final int MOST = 20;

    private static final List<String> FIELDS = List.of(
            "id",
            "subscriberId",
            "email",
            "locale",
            "publication",
            "query",
            "language",
            "languageVersion",
            "fieldTypes",
            "name",
            "frequency",
            "timeZone",
            "time",
            "days",
            "dayOfMonth",
            "quietHours",
            "similar",
            "sort",
            "status",
            "consent",
            "consentAt",
            "consentSource",
            "confirm",
            "webhookUrl",
            "webhookFormat");

    /** Each field, by the keys of all its names. */
    private static final Map<String, String> BY_KEY = Stream.concat(
                    FIELDS.stream().map(name -> Map.entry(Fields.key(name), name)),
                    Stream.of(Map.entry("tz", "timeZone"), Map.entry("zone", "timeZone"), Map.entry("day", "days")))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    /** An answer has these, and so has whatever is sent back. */
    private static final Set<String> OF_ANSWERS = Set.of("interpretation", "warnings", "feedurl", "destination");

    private final Publications publications;
    private final Editions editions;

    FieldWarnings(Publications publications, Editions editions) {
        this.publications = publications;
        this.editions = editions;
    }

    List<Warning> of(JsonNode given, AlertDraft draft, Alert saved) {
        List<Warning> warnings = new ArrayList<>();
        Map<String, String> read = new HashMap<>();
        for (Map.Entry<String, JsonNode> entry : given.properties()) {
            String name = entry.getKey();
            String field = BY_KEY.get(Fields.key(name));
            if (isBlank(entry.getValue()) || OF_ANSWERS.contains(Fields.key(name))) {
                continue;
            }
            if (field == null) {
                warnings.add(unknown(name, FIELDS));
                continue;
            }
            String first = read.putIfAbsent(field, name);
            Optional<String> why = first != null
                    ? Optional.of("it is the same field as " + Text.quote(first) + ", and only one of them counts")
                    : whyUnused(field, given, draft, saved);
            why.ifPresent(cause ->
                    warnings.add(warning("unused-alert-field", Text.quote(name) + " has no effect: " + cause + ".")));
            if (field.equals("consent")) {
                entry.getValue()
                        .propertyStream()
                        .filter(part -> !Set.of("at", "source").contains(Fields.key(part.getKey())))
                        .forEach(part -> warnings.add(
                                unknown(name + "." + part.getKey(), List.of("consent.at", "consent.source"))));
            }
        }
        return warnings.stream().limit(MOST).toList();
    }

    private Optional<String> whyUnused(String field, JsonNode given, AlertDraft draft, Alert saved) {
        String kept = "the subscriber has this alert already. Change it with PATCH";
        Frequency frequency = saved.schedule().frequency();
        String otherFrequency = "the alert is " + frequency.label();
        return Optional.ofNullable(
                switch (field) {
                    case "time" -> frequency.hasTimeOfDay() ? null : otherFrequency;
                    case "days" -> frequency.hasDaysOfWeek() ? null : otherFrequency;
                    case "dayOfMonth" -> frequency == Frequency.MONTHLY ? null : otherFrequency;
                    case "quietHours" ->
                        Objects.equals(
                                        draft.schedule().quietHours(),
                                        saved.schedule().quietHours())
                                ? null
                                : kept;
                    case "similar" ->
                        draft.options().similar() == saved.options().similar() ? null : kept;
                    case "sort" -> draft.options().sort() == saved.options().sort() ? null : kept;
                    case "webhookFormat" -> {
                        if (saved.webhookUrl() == null) {
                            yield "the alert has no webhookUrl";
                        }
                        yield draft.options().webhookFormat() == saved.options().webhookFormat() ? null : kept;
                    }
                    case "publication" -> publications.areDeclared() ? null : "tipoff.publications declares none";
                    case "name" -> draft.name() == null || draft.name().equals(saved.name()) ? null : kept;
                    case "locale" ->
                        editions.in(saved.publication(), Stream.ofNullable(draft.locale()))
                                        .isPresent()
                                ? null
                                : "there are no messages in that language yet, so the publication's is used";
                    case "status" ->
                        draft.status() == saved.status()
                                ? null
                                : "the alert is " + saved.status().label();
                    case "confirm" ->
                        draft.confirm() && saved.isActive() ? "the alert is active already, so no mail is sent" : null;
                    case "consent", "consentAt", "consentSource" -> {
                        if (!field.equals("consent") && given.hasNonNull("consent")) {
                            yield "consent is given too";
                        }
                        yield draft.consent() == null || draft.consent().equals(saved.consent())
                                ? null
                                : draft.confirm() ? "the reader's confirmation will be the consent" : kept;
                    }
                    default -> null;
                });
    }

    private static boolean isBlank(JsonNode value) {
        return value.isNull() || (value.isTextual() && value.asText().isBlank());
    }

    private static Warning unknown(String name, List<String> known) {
        return warning(
                "unknown-alert-field",
                Text.quote(name) + " is not a field of an alert, and is ignored."
                        + NearMiss.among(known, name)
                                .map(meant -> " Did you mean " + meant + "?")
                                .orElse(""));
    }

    static Warning warning(String code, String detail) {
        return new Warning(code, Message.verbatim(detail), 0, null);
    }
}
