package dev.tipoff.search.feeds;

import dev.tipoff.core.publication.Publication;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How the polls of one feed are going. Nothing in it is secret.
 *
 * @param origin the scheme, host and port of its URL. Any other part could be a credential
 * @param polledAs absent until an instance that records it has polled the feed
 * @param lastPoll when the latest poll began
 * @param lastError why the latest finished poll failed, or nothing where it succeeded
 * @param retryAt its server has asked not to be polled before this
 * @param items how many articles the feed had when it was last read
 * @param skipped how many more of its items could not be read
 */
public record FeedState(
        String name,
        String origin,
        @Nullable PolledAs polledAs,
        Instant lastPoll,
        @Nullable Instant lastSuccess,
        @Nullable String lastError,
        @Nullable Instant retryAt,
        int items,
        int skipped) {

    /**
     * What the latest poll took the feed to be. This is how the API knows of the feeds in the percolators' settings.
     *
     * @param checksum of its {@link FeedDefinition}, or nothing for a feed in the settings
     */
    public record PolledAs(@Nullable Integer checksum, String urlKey, String idPrefix, Publication publication) {}

    public boolean isFromSettings() {
        return polledAs == null || polledAs.checksum() == null;
    }

    public FeedState succeeded(int itemsRead, int itemsSkipped) {
        return new FeedState(name, origin, polledAs, lastPoll, lastPoll, null, null, itemsRead, itemsSkipped);
    }

    public FeedState failed(String cause, @Nullable Instant notBefore) {
        return new FeedState(name, origin, polledAs, lastPoll, lastSuccess, cause, notBefore, items, skipped);
    }
}
