/** Reads RSS and Atom as articles, through {@link dev.tipoff.feeds.FeedReader}, and lists of feeds in OPML. */
package dev.tipoff.feeds;
