package dev.tipoff.feeds;

import com.rometools.rome.feed.WireFeed;
import com.rometools.rome.io.FeedException;
import com.rometools.rome.io.WireFeedInput;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.input.Text;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jdom2.Document;
import org.jdom2.Element;
import org.jdom2.filter.Filters;

/**
 * A feed as ROME's parsers read it, beside its elements, which have what ROME leaves out. ROME's converters are not
 * used: they drop the difference between text and HTML, and copy beans by reflection.
 *
 * @param channel the element that describes the feed
 * @param items the elements of ROME's items or entries, in their order
 */
record ParsedFeed(WireFeed feed, Element channel, List<Element> items) {

    private static final int MOST_ITEMS = 10_000;

    /** Tipoff has no use for these, and one bad value in them makes ROME refuse the whole feed. */
    private static final Set<String> UNUSED =
            Set.of("skipHours", "skipDays", "cloud", "image", "updatePeriod", "updateFrequency");

    private static final Set<String> PROSE = Set.of("title", "description", "encoded", "summary", "content");

    static ParsedFeed of(Document document) {
        Element root = document.getRootElement();
        Element channel = channel(root);
        List<Element> items = List.copyOf((root.getName().equals("rss") ? channel : root)
                .getChildren(root.getName().equals("feed") ? "entry" : "item", channel.getNamespace()));
        if (items.size() > MOST_ITEMS) {
            throw new OverLimit("The feed has more than 10,000 items.");
        }
        if (root.getName().equals("rss")) {
            // It has all that the earlier versions have, and feeds use its elements whatever version they claim.
            root.setAttribute("version", "2.0");
        }
        channel.getChildren().removeIf(ParsedFeed::isUnused);
        items.forEach(item -> item.getChildren().forEach(ParsedFeed::flatten));
        try {
            return new ParsedFeed(new WireFeedInput().build(document), channel, items);
        } catch (FeedException | RuntimeException e) {
            throw new BadInput("This is no known version of RSS or Atom. Its root element is "
                    + Text.quote(root.getName()) + ", in the namespace " + Text.quote(root.getNamespaceURI()) + ".");
        }
    }

    private static Element channel(Element root) {
        return switch (root.getName()) {
            case "feed" -> root;
            case "rss", "RDF" ->
                root.getChildren().stream()
                        .filter(child -> child.getName().equals("channel"))
                        .filter(child -> root.getName().equals("RDF")
                                || child.getNamespace().equals(root.getNamespace()))
                        .findFirst()
                        .orElseThrow(() -> new BadInput("This RSS feed has no <channel>."));
            default ->
                throw new BadInput(
                        "This is XML, but not RSS or Atom: its root element is " + Text.quote(root.getName()) + ".");
        };
    }

    private static boolean isUnused(Element element) {
        return UNUSED.contains(element.getName())
                || (element.getAttribute("rel") != null && element.getAttribute("href") == null);
    }

    /** Where tags should have been escaped and were not, ROME would drop the words inside them. */
    private static void flatten(Element field) {
        if (!PROSE.contains(field.getName())
                || field.getChildren().isEmpty()
                || field.getAttributeValue("type", "").matches(".*x(ht)?ml")) {
            return;
        }
        StringJoiner words = new StringJoiner(field.getName().equals("title") ? "" : " ");
        field.getDescendants(Filters.text()).forEach(text -> words.add(text.getText()));
        field.setText(words.toString());
    }
}
