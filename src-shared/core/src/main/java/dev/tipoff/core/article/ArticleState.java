package dev.tipoff.core.article;

import dev.tipoff.core.fields.ArticleFields;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What Tipoff remembers of an article beside its text, so that edits, retractions and replays can be told apart.
 *
 * @param version the record that last changed this state
 * @param contentHash absent where only a retraction has been seen
 * @param firstReceipt absent where only a retraction has been seen
 * @param lastAlert the latest new content that was matched against the alerts, if any was
 */
public record ArticleState(
        NewsRecordId version,
        @Nullable Instant updatedDate,
        @Nullable String contentHash,
        boolean retracted,
        boolean silent,
        @Nullable Receipt firstReceipt,
        @Nullable Receipt lastAlert,
        FieldHistory fields) {
    /**
     * The values of the site's own fields.
     *
     * @param beforeLastAlert those that {@code lastAlert} replaced, if it changed any
     */
    public record FieldHistory(
            ArticleFields current, @Nullable ArticleFields beforeLastAlert) {
        public static final FieldHistory NONE = new FieldHistory(ArticleFields.NONE, null);
    }

    /** A record, and the time on our own clock at which it was first handled. */
    public record Receipt(NewsRecordId stamp, Instant at) {}
}
