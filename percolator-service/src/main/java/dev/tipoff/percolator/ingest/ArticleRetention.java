package dev.tipoff.percolator.ingest;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.messaging.backlog.Backlog;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;

/** How long an article's text is kept after it was last matched. */
record ArticleRetention(Duration length) {

    /** A match can wait for a week in its window, and then for 14 days in a queue. The rest is a margin. */
    private static final Duration SHORTEST = Duration.ofDays(30);

    static ArticleRetention of(Duration length, Duration editWindow) {
        if (length.compareTo(SHORTEST) < 0) {
            throw new BadInput("tipoff.articles.retention must be " + SHORTEST.toDays() + "d or more, since a match"
                    + " needs its article while it waits for a weekly digest and for retries. Raise it, or leave it"
                    + " unset to keep articles for ever.");
        }
        if (length.compareTo(editWindow) <= 0) {
            throw new BadInput("tipoff.articles.retention must be longer than tipoff.articles.edit-window, since an"
                    + " edit of an expired article alerts nobody.");
        }
        return new ArticleRetention(length);
    }

    /** A window keeps its matches until it is drained, however long that takes, and so holds the expiry back. */
    Instant cutoff(Instant now, List<Backlog> windows) {
        return windows.stream()
                .filter(backlog -> backlog.lag() > 0)
                .map(Backlog::window)
                .map(window -> window.end()
                        .minus(window.frequency() == Frequency.MONTHLY ? SHORTEST.multipliedBy(2) : SHORTEST))
                .reduce(now.minus(length), BinaryOperator.minBy(Comparator.naturalOrder()));
    }
}
