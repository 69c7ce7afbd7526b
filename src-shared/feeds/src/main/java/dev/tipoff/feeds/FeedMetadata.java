package dev.tipoff.feeds;

import java.util.List;

/**
 * What RSS and Atom feeds have in common. What is missing is empty.
 *
 * @param identity what tells the feed from others
 * @param site the link to the site that it is from
 */
record FeedMetadata(String identity, String site, List<FeedEntry> entries) {}
