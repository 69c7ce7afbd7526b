package dev.tipoff.core.alert;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Schedule;
import org.jspecify.annotations.Nullable;

/**
 * An alert as a caller describes it, with the defaults filled in. Its query has not been parsed yet.
 *
 * @param email absent where the caller named only the subscriber
 * @param version absent where the caller left it open: a text that is stored keeps its own, and another gets today's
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
        @Nullable String name,
        Schedule schedule,
        @Nullable AlertStatus status,
        @Nullable Consent consent,
        @Nullable WebhookUrl webhookUrl) {

    public QueryText search() {
        return new QueryText(query, language, requireNonNullElse(version, GrammarVersion.CURRENT));
    }
}
