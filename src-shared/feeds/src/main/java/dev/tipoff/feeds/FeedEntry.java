package dev.tipoff.feeds;

import java.util.List;
import org.jdom2.Element;

/**
 * What an RSS item and an Atom entry have in common. What is missing is empty.
 *
 * @param link as it was written, so perhaps relative, or no web address at all
 */
record FeedEntry(
        Element element,
        String guid,
        String link,
        TextConstruct title,
        TextConstruct content,
        TextConstruct summary,
        List<String> categories,
        List<String> authors) {}
