package dev.tipoff.percolator.feeds;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.input.Html;
import dev.tipoff.feeds.Feed;
import dev.tipoff.search.feeds.FeedSnapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What one reading of a feed adds to those before it.
 *
 * @param articles those that are new or edited
 * @param items what to remember, the feed's present items first
 */
record FeedChanges(List<Article> articles, List<FeedSnapshot.Item> items) {

    /** An item that comes back after more than these is published again, and found to be unchanged. */
    private static final int MOST_PAST_ITEMS = 1_000;

    static FeedChanges of(Feed feed, List<FeedSnapshot.Item> before, boolean silent) {
        Map<String, String> idsByKey = new HashMap<>();
        Map<String, String> hashesById = new HashMap<>();
        for (FeedSnapshot.Item item : before) {
            idsByKey.putIfAbsent(item.key(), item.articleId());
            hashesById.putIfAbsent(item.articleId(), item.contentHash());
        }
        List<Article> articles = new ArrayList<>();
        Map<String, FeedSnapshot.Item> present = new LinkedHashMap<>();
        for (Feed.Item item : feed.items()) {
            // An item keeps its id when another with the same link or guid comes or goes.
            String id = idsByKey.getOrDefault(item.key(), item.article().id());
            String hash = hash(item.article());
            if (present.putIfAbsent(id, new FeedSnapshot.Item(item.key(), id, hash)) == null
                    && !hash.equals(hashesById.get(id))) {
                articles.add(item.article().as(id, silent, item.article().publication()));
            }
        }
        Stream<FeedSnapshot.Item> past = before.stream()
                .filter(item -> !present.containsKey(item.articleId()))
                .limit(MOST_PAST_ITEMS);
        return new FeedChanges(
                articles, Stream.concat(present.values().stream(), past).toList());
    }

    /** Without the dates, which some feeds set to the time of each request. */
    private static String hash(Article article) {
        return Sha256.key(
                article.title(),
                Html.withoutSeparators(article.body()),
                Html.withoutSeparators(String.valueOf(article.summary())),
                String.join("\n", article.categories()),
                String.join("\n", article.authors()),
                String.valueOf(article.language()),
                String.valueOf(article.source()),
                String.valueOf(article.url()),
                Boolean.toString(article.restricted()));
    }
}
