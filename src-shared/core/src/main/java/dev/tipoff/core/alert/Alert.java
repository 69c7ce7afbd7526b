package dev.tipoff.core.alert;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.query.ParsedQuery;
import dev.tipoff.core.query.QueryLimits;
import dev.tipoff.core.query.QueryParser;
import dev.tipoff.core.schedule.Schedule;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A saved search.
 *
 * @param query the text as it was typed
 * @param name absent where the query serves as the name
 * @param webhookUrl absent where it goes by mail
 */
public record Alert(
        String id,
        String subscriberId,
        String query,
        @Nullable String name,
        Schedule schedule,
        AlertStatus status,
        @Nullable Consent consent,
        Instant createdAt,
        @Nullable WebhookUrl webhookUrl) {

    private static final QueryParser STORED_QUERIES = new QueryParser(QueryLimits.NONE);

    /** The limits are not applied again: lowering one must not break the alerts that exist. */
    public ParsedQuery parse() {
        return STORED_QUERIES.parse(query);
    }

    /** The same for two alerts of one subscriber that search for the same thing on the same schedule and destination. */
    public String fingerprint() {
        return Sha256.key(
                subscriberId,
                parse().interpretation(),
                schedule.code(),
                destination().key());
    }

    public Destination destination() {
        return webhookUrl == null ? Destination.MAIL : Destination.of(webhookUrl);
    }

    /** What the subscriber knows this alert by. */
    public String label() {
        return requireNonNullElse(name, query);
    }

    public boolean isActive() {
        return status == AlertStatus.ACTIVE;
    }

    /** It expires unless its reader confirms it. One that a site made unconfirmed is the site's to settle. */
    public boolean awaitsConfirmation() {
        return status == AlertStatus.UNCONFIRMED && Consent.AWAITED.equals(consent);
    }

    public Alert withStatus(AlertStatus next) {
        return new Alert(id, subscriberId, query, name, schedule, next, consent, createdAt, webhookUrl);
    }
}
