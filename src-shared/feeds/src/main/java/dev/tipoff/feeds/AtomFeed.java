package dev.tipoff.feeds;

import static java.util.Objects.requireNonNullElse;

import com.rometools.rome.feed.atom.Content;
import com.rometools.rome.feed.atom.Feed;
import com.rometools.rome.feed.atom.Link;
import com.rometools.rome.feed.synd.SyndPerson;
import dev.tipoff.core.input.Text;
import dev.tipoff.text.OneLine;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdom2.Element;
import org.jspecify.annotations.Nullable;

/** Atom 0.3 and 1.0. */
final class AtomFeed {

    private static final int MOST_FEED_AUTHORS = 10;

    private AtomFeed() {}

    static FeedMetadata outline(Feed feed, ParsedFeed source) {
        String site = page(feed.getAlternateLinks());
        String identity = Stream.concat(
                        Stream.ofNullable(feed.getId()),
                        feed.getOtherLinks().stream()
                                .filter(link -> "self".equals(link.getRel()))
                                .map(Link::getHref))
                .map(Text::trim)
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse(site + " " + TextConstruct.label(feed.getTitle()));
        List<String> authors =
                names(feed.getAuthors()).stream().limit(MOST_FEED_AUTHORS).toList();
        return new FeedMetadata(
                identity,
                site,
                IntStream.range(0, source.items().size())
                        .mapToObj(i ->
                                entry(feed.getEntries().get(i), source.items().get(i), authors))
                        .toList());
    }

    private static FeedEntry entry(
            com.rometools.rome.feed.atom.Entry entry, Element element, List<String> feedAuthors) {
        return new FeedEntry(
                element,
                Text.trim(requireNonNullElse(entry.getId(), "")),
                page(entry.getAlternateLinks()),
                prose(entry.getTitleEx()),
                entry.getContents().isEmpty()
                        ? TextConstruct.NONE
                        : prose(entry.getContents().get(0)),
                prose(entry.getSummary()),
                entry.getCategories().stream()
                        .map(category -> TextConstruct.label(
                                category.getLabel() != null ? category.getLabel() : category.getTerm()))
                        .toList(),
                entry.getAuthors().isEmpty() ? feedAuthors : names(entry.getAuthors()));
    }

    /** The link that is for a browser, or else the first. */
    private static String page(List<Link> links) {
        return Stream.concat(
                        links.stream()
                                .filter(link ->
                                        link.getType() == null || link.getType().contains("html")),
                        links.stream())
                .flatMap(link -> Stream.ofNullable(link.getHref()))
                .map(Text::trim)
                .findFirst()
                .orElse("");
    }

    private static TextConstruct prose(@Nullable Content content) {
        if (content == null) {
            return TextConstruct.NONE;
        }
        String type = requireNonNullElse(content.getType(), Content.TEXT).toLowerCase(Locale.ROOT);
        if (type.contains("html") || type.contains("xml") || Content.XML.equals(content.getMode())) {
            return TextConstruct.html(content.getValue());
        }
        // Anything else is an image or the like, in Base64.
        return type.isEmpty() || type.startsWith("text") ? TextConstruct.plain(content.getValue()) : TextConstruct.NONE;
    }

    private static List<String> names(List<SyndPerson> people) {
        return people.stream()
                .map(person -> OneLine.of(TextConstruct.label(person.getName()), 200))
                .toList();
    }
}
