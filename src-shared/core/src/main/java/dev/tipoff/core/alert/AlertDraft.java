package dev.tipoff.core.alert;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Schedule;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An alert as a caller describes it, with the defaults filled in. Its query has not been parsed yet.
 *
 * @param email absent where the caller named only the subscriber
 * @param version absent where the caller left it open: a text that is stored keeps its own, and another gets today's
 * @param fields that the query is read with, likewise
 * @param name absent where the query serves as the name
 * @param status absent where the caller left it open
 */
public record AlertDraft(
        @Nullable String id,
        String subscriberId,
        @Nullable EmailAddress email,
        String query,
        @Nullable String language,
        @Nullable GrammarVersion version,
        @Nullable SiteFields fields,
        @Nullable String name,
        Schedule schedule,
        @Nullable AlertStatus status,
        @Nullable Consent consent,
        @Nullable WebhookUrl webhookUrl) {

    /** How its query is read where it is new. */
    public QueryText search(SiteFields declared) {
        return new QueryText(query, language, GrammarVersion.CURRENT)
                .under(requireNonNullElse(version, GrammarVersion.CURRENT), requireNonNullElse(fields, declared));
    }

    /** A stored query keeps its meaning, unless its text is edited or another reading is asked for. */
    public Optional<QueryText> keeping(QueryText stored) {
        return query.equals(stored.text())
                        && (version == null || version == stored.version())
                        && (fields == null || fields.equals(stored.fields()))
                ? Optional.of(new QueryText(query, language, stored.version(), stored.fields()))
                : Optional.empty();
    }

    public AlertDraft withId(String given) {
        return new AlertDraft(
                given,
                subscriberId,
                email,
                query,
                language,
                version,
                fields,
                name,
                schedule,
                status,
                consent,
                webhookUrl);
    }
}
