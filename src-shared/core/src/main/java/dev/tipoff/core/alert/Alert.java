package dev.tipoff.core.alert;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.ParsedQuery;
import dev.tipoff.core.query.QueryError;
import dev.tipoff.core.query.QueryLimits;
import dev.tipoff.core.query.QueryParser;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Schedule;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A saved search.
 *
 * @param name absent where the query serves as the name
 * @param webhookUrl absent where it goes by mail
 */
public record Alert(
        String id,
        String subscriberId,
        QueryText search,
        @Nullable String name,
        Schedule schedule,
        AlertStatus status,
        @Nullable Consent consent,
        Instant createdAt,
        @Nullable WebhookUrl webhookUrl,
        AlertOptions options) {

    private static final QueryParser STORED_QUERIES = new QueryParser(QueryLimits.NONE);

    /** The text as it was typed. */
    public String query() {
        return search.text();
    }

    /** The limits are not applied again: lowering one must not break the alerts that exist. */
    public ParsedQuery parse() {
        return STORED_QUERIES.parse(search);
    }

    /** The same for two alerts of one subscriber that search for the same thing on the same schedule and destination. */
    public String fingerprint() {
        return fingerprint(search);
    }

    /** Its own, and that which its text would get if it were saved today. */
    public Set<String> fingerprints() {
        Set<String> fingerprints = new HashSet<>(List.of(fingerprint()));
        try {
            if (search.version() != GrammarVersion.CURRENT) {
                fingerprints.add(fingerprint(search.under(GrammarVersion.CURRENT, SiteFields.NONE)));
            }
            return fingerprints;
        } catch (QueryError refusedToday) {
            return fingerprints;
        }
    }

    /** Whether saving the other finds this one. Who unsubscribed from a search did so in every language and reading. */
    public boolean isRepeatedBy(Alert other, DefaultLanguage byDefault) {
        return fingerprints().contains(other.fingerprint())
                && (status == AlertStatus.UNSUBSCRIBED
                        || (byDefault.unless(search.knownLanguage(), publication())
                                        == byDefault.unless(other.search.knownLanguage(), publication())
                                // A text that was saved before it named a field or an operator is another search.
                                && (other.parse().query().isBasic()
                                        || parse().query().equals(other.parse().query()))));
    }

    /**
     * Whether a reader who had both would take them for one. They may have two ids under one address, and the zone
     * of an immediate or hourly alert only sets the clock of its mail.
     */
    public boolean isTwinOf(Alert other, DefaultLanguage byDefault) {
        boolean anyZone = schedule.frequency() == other.schedule.frequency()
                && !schedule.frequency().hasTimeOfDay();
        return isRepeatedBy(
                other.withSubscriber(subscriberId).with(other.name, anyZone ? schedule : other.schedule), byDefault);
    }

    public Publication publication() {
        return search.publication();
    }

    public Destination destination() {
        return Destination.of(webhookUrl, publication());
    }

    /** What the subscriber knows this alert by. */
    public String label() {
        return requireNonNullElse(name, query());
    }

    public boolean isActive() {
        return status == AlertStatus.ACTIVE;
    }

    /** Its reader has agreed to it, and has not left it. */
    public boolean isWanted() {
        return isActive() || status == AlertStatus.PAUSED;
    }

    /** It expires unless its reader confirms it. One that a site made unconfirmed is the site's to settle. */
    public boolean awaitsConfirmation() {
        return status == AlertStatus.UNCONFIRMED && consent != null && consent.isAwaited();
    }

    public Alert withStatus(AlertStatus next) {
        return new Alert(id, subscriberId, search, name, schedule, next, consent, createdAt, webhookUrl, options);
    }

    public Alert withSubscriber(String other) {
        return new Alert(id, other, search, name, schedule, status, consent, createdAt, webhookUrl, options);
    }

    public Alert with(@Nullable String otherName, Schedule otherSchedule) {
        return new Alert(
                id, subscriberId, search, otherName, otherSchedule, status, consent, createdAt, webhookUrl, options);
    }

    /** What is null stays as it is. */
    public Alert changed(@Nullable String newName, @Nullable Schedule newSchedule, @Nullable AlertOptions chosen) {
        return new Alert(
                id,
                subscriberId,
                search,
                newName == null ? name : newName,
                requireNonNullElse(newSchedule, schedule),
                status,
                consent,
                createdAt,
                webhookUrl,
                chosen == null ? options : options.withChoicesOf(chosen));
    }

    private String fingerprint(QueryText text) {
        return Sha256.key(
                subscriberId,
                STORED_QUERIES.parse(text).interpretation(),
                schedule.withQuietHours(null).code(),
                destination().key());
    }
}
