package dev.tipoff.percolator.feeds.items;

import static java.util.stream.Collectors.toMap;

import dev.tipoff.core.article.Article;
import dev.tipoff.feeds.Feed;
import dev.tipoff.search.feeds.FeedSnapshot;
import dev.tipoff.search.feeds.ItemFingerprint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What one reading of a feed adds to those before it.
 *
 * @param articles those that are new or edited
 * @param items what to remember, the feed's present items first
 * @param newNames the hashes of the GUIDs and links of the items that are new
 */
public record FeedChanges(List<Article> articles, List<FeedSnapshot.Item> items, Set<String> newNames) {

    /** An item that comes back after more than these is published again, and found to be unchanged. */
    private static final int MOST_PAST_ITEMS = 1_000;

    private static final int MOST_PAST_FINGERPRINTS = 200;

    /** Programs write the year 1, 1900 or 1970 where they have no date. */
    private static final Instant EARLIEST_DATE = Instant.parse("1971-01-01T00:00:00Z");

    /**
     * @param shared items of the other feeds with the same id prefix
     * @param first nothing in a feed's first reading alerts
     * @param tooOld nor does a new item that was published before this
     */
    public static FeedChanges of(
            Feed feed, List<FeedSnapshot.Item> before, List<FeedSnapshot.Item> shared, boolean first, Instant tooOld) {
        ItemMatcher matcher =
                new ItemMatcher(feed.items().stream().map(PresentItem::of).toList(), before, shared);
        Map<String, String> hashesById = before.stream()
                .collect(toMap(FeedSnapshot.Item::articleId, FeedSnapshot.Item::contentHash, (one, other) -> one));
        List<Article> articles = new ArrayList<>();
        Map<String, FeedSnapshot.Item> remembered = new LinkedHashMap<>();
        Set<String> newNames = new HashSet<>();
        for (PresentItem item : matcher.items()) {
            Optional<String> earlier = matcher.earlierId(item);
            String id = earlier.orElseGet(() -> matcher.newId(item));
            String hash = item.contentHash();
            remembered.put(id, new FeedSnapshot.Item(item.key(), id, hash, item.print(), false));
            if (!hash.equals(hashesById.get(id))) {
                boolean silent = first || (earlier.isEmpty() && isBefore(item.article(), tooOld));
                articles.add(item.article().as(id, silent, item.article().publication()));
            }
            if (earlier.isEmpty()) {
                newNames.addAll(names(item.print()));
            }
        }
        int present = remembered.size();
        for (FeedSnapshot.Item item : before) {
            int past = remembered.size() - present;
            if (past < MOST_PAST_ITEMS) {
                remembered.putIfAbsent(item.articleId(), gone(item, past < MOST_PAST_FINGERPRINTS));
            }
        }
        return new FeedChanges(articles, List.copyOf(remembered.values()), newNames);
    }

    /** Whether an item of another feed could be one of those that are new in this one. */
    public boolean couldShare(FeedSnapshot.Item other) {
        return other.fingerprint() != null
                && names(other.fingerprint()).stream().anyMatch(newNames::contains);
    }

    private static List<String> names(ItemFingerprint print) {
        return List.of(print.ownId(), print.bareName(), print.link());
    }

    private static FeedSnapshot.Item gone(FeedSnapshot.Item item, boolean withFingerprint) {
        return new FeedSnapshot.Item(
                item.key(), item.articleId(), item.contentHash(), withFingerprint ? item.fingerprint() : null, true);
    }

    private static boolean isBefore(Article article, Instant time) {
        Instant published = article.publishedDate();
        return published != null && published.isAfter(EARLIEST_DATE) && published.isBefore(time);
    }
}
