package dev.tipoff.feeds;

import dev.tipoff.core.article.Article;
import java.util.List;

/**
 * What a feed holds, in its order. Lines count from 1.
 *
 * @param refused the items that make no article
 * @param unreadDates dates that were left out of their articles
 */
public record Feed(List<Item> items, List<Refused> refused, List<String> unreadDates) {

    /**
     * @param key tells it from the feed's other items, whichever of them are in the feed with it
     * @param guid the feed's own id for it, or empty
     */
    public record Item(int line, String key, String guid, Article article) {}

    public record Refused(int line, String cause) {}
}
