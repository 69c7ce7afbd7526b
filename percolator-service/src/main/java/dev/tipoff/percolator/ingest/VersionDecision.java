package dev.tipoff.percolator.ingest;

import dev.tipoff.core.article.ArticleState;
import dev.tipoff.core.fields.ArticleFields;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What to do with one record of {@code news}.
 *
 * @param next the state to store with it, or nothing where it changes nothing
 * @param alerting how it is matched, or nothing where it alerts nobody
 */
public record VersionDecision(
        Outcome outcome,
        @Nullable ArticleState next,
        @Nullable Alerting alerting) {

    public enum Outcome {
        NEW,
        EDITED,
        UNCHANGED,
        REPLAYED,
        SILENT,
        TOO_OLD,
        LATE_EDIT,
        OUTDATED,
        EXPIRED,
        RETRACTED;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /**
     * @param createdBy only alerts that existed at this time count, or all of them where there is none
     * @param at when this content first came in
     * @param repeat another record has brought the same content before
     * @param fieldsBefore where it changes the site's own fields. Then an alert that these did not match counts too
     */
    public record Alerting(
            @Nullable Instant createdBy,
            Instant at,
            boolean repeat,
            @Nullable ArticleFields fieldsBefore) {}

    static VersionDecision ignore(Outcome outcome) {
        return new VersionDecision(outcome, null, null);
    }
}
