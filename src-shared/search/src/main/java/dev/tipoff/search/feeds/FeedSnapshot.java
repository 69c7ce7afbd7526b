package dev.tipoff.search.feeds;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one reading of a feed leaves for the next.
 *
 * @param urlHash of the URL that was read
 * @param settingsHash of the settings that shaped its articles
 * @param items the most recently seen first
 */
public record FeedSnapshot(
        String urlHash,
        String settingsHash,
        @Nullable String etag,
        @Nullable String lastModified,
        List<Item> items) {

    /** That of a feed which has never been read. */
    public static final FeedSnapshot NONE = new FeedSnapshot("", "", null, null, List.of());

    /**
     * @param key tells the item from the others of its feed
     * @param fingerprint absent where an earlier release stored the item, or it left the feed long ago
     * @param gone the latest reading did not have it
     */
    public record Item(
            String key,
            String articleId,
            String contentHash,
            @Nullable ItemFingerprint fingerprint,
            boolean gone) {}

    public FeedSnapshot {
        items = List.copyOf(items);
    }
}
