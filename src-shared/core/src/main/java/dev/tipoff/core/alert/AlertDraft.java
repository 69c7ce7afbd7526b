package dev.tipoff.core.alert;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.publication.Publication;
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
 * @param locale becomes the subscriber's
 * @param confirm it is to start only once its reader has confirmed it by mail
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
        @Nullable WebhookUrl webhookUrl,
        AlertOptions options,
        Publication publication,
        @Nullable LanguageTag locale,
        boolean confirm) {
    /** Describes an alert as it is, and leaves its status and consent open unless they are given. */
    public static AlertDraft of(Alert alert, @Nullable AlertStatus status, @Nullable Consent consent) {
        QueryText search = alert.search();
        return new AlertDraft(
                alert.id(),
                alert.subscriberId(),
                null,
                search.text(),
                search.language(),
                search.version(),
                search.fields(),
                alert.name(),
                alert.schedule(),
                status,
                consent,
                alert.webhookUrl(),
                alert.options(),
                search.publication(),
                null,
                false);
    }

    /** How its query is read where it is new. */
    public QueryText search(SiteFields declared) {
        return new QueryText(query, language, GrammarVersion.CURRENT)
                .in(publication)
                .under(requireNonNullElse(version, GrammarVersion.CURRENT), requireNonNullElse(fields, declared));
    }

    /** A stored query keeps its meaning, unless its text is edited or another reading is asked for. */
    public Optional<QueryText> keeping(QueryText stored) {
        return query.equals(stored.text())
                        && (version == null || version == stored.version())
                        && (fields == null || fields.equals(stored.fields()))
                ? Optional.of(stored.withLanguage(language).in(publication))
                : Optional.empty();
    }

    public AlertDraft withId(@Nullable String given) {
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
                webhookUrl,
                options,
                publication,
                locale,
                confirm);
    }
}
