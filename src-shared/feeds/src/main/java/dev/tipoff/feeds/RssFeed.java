package dev.tipoff.feeds;

import static java.util.Objects.requireNonNullElse;

import com.rometools.rome.feed.module.DCModule;
import com.rometools.rome.feed.module.DCModuleImpl;
import com.rometools.rome.feed.module.DCSubject;
import com.rometools.rome.feed.rss.Category;
import com.rometools.rome.feed.rss.Channel;
import com.rometools.rome.feed.rss.Guid;
import com.rometools.rome.feed.rss.Item;
import dev.tipoff.core.input.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdom2.Element;
import org.jspecify.annotations.Nullable;

/** RSS 0.9 to 2.0, with Dublin Core. */
final class RssFeed {

    /** {@code desk@example.org (A. Reporter)} */
    private static final Pattern ADDRESS_AND_NAME = Pattern.compile("[^\\s@]++@[^\\s(]++(?: ?\\((.*)\\))?");

    private RssFeed() {}

    static FeedMetadata outline(Channel channel, ParsedFeed source) {
        String site = trimmed(channel.getLink());
        String identity = source.channel().getChildren().stream()
                .filter(link -> link.getName().equals("link") && "self".equals(link.getAttributeValue("rel")))
                .map(link -> trimmed(link.getAttributeValue("href")))
                .findFirst()
                // A site's feeds often have the same link, and some give that as their own address too.
                .filter(self -> !self.isEmpty() && !self.equals(site))
                .orElse(site + " " + TextConstruct.label(channel.getTitle()));
        return new FeedMetadata(
                identity,
                site,
                IntStream.range(0, source.items().size())
                        .mapToObj(i ->
                                entry(channel.getItems().get(i), source.items().get(i)))
                        .toList());
    }

    private static FeedEntry entry(Item item, Element element) {
        DCModule dc = item.getModule(DCModule.URI) instanceof DCModule module ? module : new DCModuleImpl();
        Guid guid = item.getGuid();
        String link = trimmed(item.getLink());
        // The URI is rdf:about in RSS 1.0, and otherwise the link.
        String id = trimmed(guid != null ? guid.getValue() : link.equals(trimmed(item.getUri())) ? "" : item.getUri());
        boolean permalink = (guid == null || guid.isPermaLink()) && FeedLinks.isWeb(id);
        return new FeedEntry(
                element,
                id,
                link.isEmpty() && permalink ? id : link,
                TextConstruct.plain(TextConstruct.label(item.getTitle() != null ? item.getTitle() : dc.getTitle())),
                item.getContent() == null
                        ? TextConstruct.NONE
                        : TextConstruct.html(item.getContent().getValue()),
                TextConstruct.html(
                        item.getDescription() != null ? item.getDescription().getValue() : dc.getDescription()),
                Stream.concat(
                                item.getCategories().stream().map(Category::getValue),
                                dc.getSubjects().stream().map(DCSubject::getValue))
                        .map(TextConstruct::label)
                        .toList(),
                dc.getCreators().isEmpty()
                        ? List.of(name(TextConstruct.label(item.getAuthor())))
                        : dc.getCreators().stream().map(TextConstruct::label).toList());
    }

    private static String name(String author) {
        Matcher parts = ADDRESS_AND_NAME.matcher(author);
        return parts.matches() ? requireNonNullElse(parts.group(1), "") : author;
    }

    private static String trimmed(@Nullable String text) {
        return text == null ? "" : Text.trim(text);
    }
}
