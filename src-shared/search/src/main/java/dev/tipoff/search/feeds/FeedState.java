package dev.tipoff.search.feeds;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How the polls of one feed are going. Nothing in it is secret.
 *
 * @param name the feed's name in the settings
 * @param origin the scheme, host and port of its URL. Any other part could be a credential
 * @param lastPoll when the latest poll began
 * @param lastError why the latest finished poll failed, or nothing where it succeeded
 * @param items how many articles the feed had when it was last read
 * @param skipped how many more of its items could not be read
 */
public record FeedState(
        String name,
        String origin,
        Instant lastPoll,
        @Nullable Instant lastSuccess,
        @Nullable String lastError,
        int items,
        int skipped) {}
