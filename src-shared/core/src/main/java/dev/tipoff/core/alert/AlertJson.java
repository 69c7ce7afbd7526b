package dev.tipoff.core.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.Ids;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.query.GrammarVersion;
import java.time.Instant;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The public format of alerts, for the API and for files. Reading throws only {@link BadInput}. */
public final class AlertJson {
    public static final int MAX_LANGUAGE_LENGTH = 100;

    private static final int MAX_ID_BYTES = 200;
    private static final int MAX_NAME_LENGTH = 200;
    private static final int MAX_CONSENT_SOURCE_LENGTH = 2_000;

    private AlertJson() {}

    /** For the commands, which leave an alert's publication to the install. */
    public static AlertDraft read(JsonNode json) {
        return read(json, Publication::asGiven);
    }

    /** Keeps the query as it was typed, and does not parse it. */
    public static AlertDraft read(JsonNode json, Function<Fields, Publication> publication) {
        Fields fields = new Fields("An alert", json);
        String hook = fields.filled("webhookUrl");
        WebhookUrl webhookUrl = hook == null ? null : WebhookUrl.parse(hook);
        String id = fields.filled("id");
        String address = fields.filled("email");
        EmailAddress email = address == null ? null : EmailAddress.parse(address);
        String subscriberId = subscriber(fields, email, webhookUrl);
        String query = query(fields);
        String version = fields.line("languageVersion");
        JsonNode types = fields.get("fieldTypes");
        AlertStatus status = EnumField.read(fields, "status", AlertStatus.values());
        boolean confirm = fields.flag("confirm");
        if (confirm && (webhookUrl != null || (status != null && status != AlertStatus.UNCONFIRMED))) {
            throw new BadInput(
                    "confirm has a mail sent, and its reader starts the alert. Leave out webhookUrl and status.");
        }
        return new AlertDraft(
                id == null ? null : id(id),
                subscriberId,
                email,
                query,
                language(fields),
                version == null ? null : GrammarVersion.of(version),
                types == null ? null : SiteFields.read("fieldTypes", types),
                name(Objects.requireNonNullElse(fields.raw("name"), ""), query),
                ScheduleFields.read(fields),
                status,
                consent(fields),
                webhookUrl,
                AlertOptions.read(fields),
                publication.apply(fields),
                locale(fields),
                confirm);
    }

    /** Reads back as the same draft. */
    public static ObjectNode write(AlertDraft draft) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        EmailAddress email = draft.email();
        AlertStatus status = draft.status();
        Consent consent = draft.consent();
        put(json, "id", draft.id());
        put(json, "subscriberId", draft.subscriberId());
        put(json, "email", email == null ? null : email.value());
        put(json, "publication", draft.publication().stored());
        put(json, "locale", draft.locale() == null ? null : draft.locale().value());
        if (draft.confirm()) {
            json.put("confirm", true);
        }
        put(json, "query", draft.query());
        put(json, "language", draft.language());
        if (draft.version() != null) {
            json.put("languageVersion", draft.version().number());
        }
        if (draft.fields() != null) {
            json.set("fieldTypes", draft.fields().json());
        }
        put(json, "name", draft.name());
        ScheduleFields.write(json, draft.schedule());
        WebhookUrl webhookUrl = draft.webhookUrl();
        put(json, "webhookUrl", webhookUrl == null ? null : webhookUrl.value());
        json.setAll(draft.options().json());
        put(json, "status", status == null ? null : status.label());
        if (consent != null) {
            ObjectNode agreed = json.putObject("consent");
            Instant at = consent.at();
            put(agreed, "at", at == null ? null : at.toString());
            put(agreed, "source", consent.source());
        }
        return json;
    }

    /** Of an alert or a preview. It is kept as it was given. */
    public static @Nullable String language(Fields fields) {
        String language = fields.line("language");
        return language == null ? null : Text.limited("language", language, MAX_LANGUAGE_LENGTH);
    }

    /** Of an alert or a subscriber. */
    public static @Nullable LanguageTag locale(Fields fields) {
        String tag = fields.line("locale");
        return tag == null ? null : LanguageTag.parse("locale", tag);
    }

    public static String id(String raw) {
        return shortId("id", raw);
    }

    public static String subscriberId(String raw) {
        return shortId("subscriberId", raw);
    }

    private static String shortId(String field, String raw) {
        String id = Ids.clean(field, raw);
        if (id.getBytes(UTF_8).length > MAX_ID_BYTES) {
            throw new OverLimit(
                    field + " " + Text.quote(id) + " is longer than " + MAX_ID_BYTES + " bytes. Shorten it.");
        }
        return id;
    }

    private static String subscriber(Fields fields, @Nullable EmailAddress email, @Nullable WebhookUrl webhookUrl) {
        String given = fields.filled("subscriberId");
        if (given != null) {
            return subscriberId(given);
        }
        if (email != null) {
            return email.defaultSubscriberId();
        }
        if (webhookUrl == null) {
            throw new BadInput("email is missing. Give the reader's address, or the subscriberId of a known reader.");
        }
        return webhookUrl.hash();
    }

    private static String query(Fields fields) {
        String query = fields.raw("query");
        if (query == null) {
            throw new BadInput("query is missing. Give the words to search for.");
        }
        return Text.wellFormed(query);
    }

    /** Absent where it is blank or only repeats the query. */
    public static @Nullable String name(String raw, String query) {
        String name = Text.oneLine(raw);
        return name.isEmpty() || name.equals(Text.oneLine(query))
                ? null
                : Text.limited(Message.of("text_alert_name"), name, MAX_NAME_LENGTH);
    }

    /** Tables and flat exports have {@code consentAt} and {@code consentSource} in place of the object. */
    private static @Nullable Consent consent(Fields alert) {
        JsonNode nested = alert.get("consent");
        Fields fields = nested == null ? alert : new Fields("consent, with its \"at\" and \"source\",", nested);
        Instant at = fields.instant(nested == null ? "consentAt" : "at");
        String source = fields.line(nested == null ? "consentSource" : "source");
        if (source == null) {
            return at == null ? null : new Consent(at, null);
        }
        return new Consent(at, Text.limited("The consent's source", source, MAX_CONSENT_SOURCE_LENGTH));
    }

    private static void put(ObjectNode json, String name, @Nullable String text) {
        if (text != null) {
            json.put(name, text);
        }
    }
}
