package dev.tipoff.feeds;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.ParseSettings;
import org.jsoup.parser.Parser;

/**
 * A list of feeds, as feed readers export it. Many of them do not escape their titles, so it is read as a browser would
 * read it, and not as XML. Folders are left out.
 */
public record Opml(List<Outline> feeds, List<Feed.Refused> refused) {

    /** What an outline says of its feed. All but the first two are attributes in a namespace of our own. */
    public enum Field {
        URL("url"),
        TITLE("title"),
        NAME("name"),
        INTERVAL("interval"),
        ID_PREFIX("idPrefix"),
        SOURCE("source"),
        PUBLICATION("publication"),
        RESTRICTED("restricted");

        private final String label;

        Field(String label) {
            this.label = label;
        }

        /** Its name in the API, and that of its attribute. */
        public String label() {
            return label;
        }

        boolean isOurs() {
            return this != URL && this != TITLE;
        }
    }

    /** @param fields without those that are empty */
    public record Outline(int line, Map<Field, String> fields) {}

    static final String NAMESPACE = "urn:tipoff:opml";
    static final String PREFIX = "tipoff";
    private static final Pattern END = Pattern.compile("(?i)</opml\\s*>|<opml[^<>]*/>");
    private static final Pattern URL_ATTRIBUTE = Pattern.compile("(?i)xmlUrl\\s*=");

    /** FreshRSS's types for pages that it scrapes and for JSON. */
    private static final Pattern OTHER_FORMAT = Pattern.compile("(?i)xpath|json");

    /** Throws {@link BadInput} if the text as a whole is no list of feeds. */
    public static Opml read(String text) {
        String xml = XmlRepair.repair(text);
        Document document = Jsoup.parse(
                xml, Parser.xmlParser().settings(ParseSettings.htmlDefault).setTrackPosition(true));
        Element root = document.selectFirst("opml");
        if (root == null) {
            throw new BadInput(
                    xml.isBlank()
                            ? "The file is empty."
                            : "This is not OPML: it has no <opml> element. Give the file that your feed reader exports,"
                                    + " unpacked if it is an archive.");
        }
        if (!END.matcher(xml).find()) {
            throw new BadInput("The file is cut off: it ends before </opml>.");
        }
        Opml list = new Opml(new ArrayList<>(), new ArrayList<>());
        String prefix = root.attributes().asList().stream()
                .filter(declared -> declared.getValue().equals(NAMESPACE))
                .map(declared -> declared.getKey().replace("xmlns:", ""))
                .findFirst()
                .orElse(PREFIX);
        document.nodeStream().forEach(node -> list.add(node, prefix));
        return list;
    }

    private void add(Node node, String prefix) {
        int line = node.sourceRange().start().lineNumber();
        if (node instanceof Element outline && outline.normalName().equals("outline")) {
            addOutline(outline, line, prefix);
        } else if (node instanceof TextNode text
                && URL_ATTRIBUTE.matcher(text.text()).find()) {
            refused.add(unescaped(line));
        }
    }

    private void addOutline(Element outline, int line, String prefix) {
        String type = outline.attr("type").toLowerCase(Locale.ROOT);
        String url = Text.trim(
                outline.hasAttr("xmlurl") || !type.matches("rss|atom") ? outline.attr("xmlurl") : outline.attr("url"));
        if (outline.attr("iscomment").equalsIgnoreCase("true")
                || outline.attr("subscribed").equals("0")) {
            return;
        }
        if (url.isEmpty()) {
            if (outline.attributes().asList().stream()
                    .anyMatch(other -> URL_ATTRIBUTE.matcher(other.getValue()).find())) {
                refused.add(unescaped(line));
            } else if (type.equals("include")) {
                refused.add(new Feed.Refused(line, "This names another OPML file. Import that one too."));
            }
        } else if (OTHER_FORMAT.matcher(type).find()) {
            refused.add(new Feed.Refused(line, "Its type is " + Text.quote(type) + ". Only RSS and Atom are polled."));
        } else {
            feeds.add(new Outline(line, fields(outline, url, prefix)));
        }
    }

    private static Map<Field, String> fields(Element outline, String url, String prefix) {
        Map<Field, String> fields = new EnumMap<>(Field.class);
        for (Field field : Field.values()) {
            fields.put(field, outline.attr(prefix + ":" + field.label().toLowerCase(Locale.ROOT)));
        }
        boolean ours = !outline.attr(prefix + ":name").isEmpty();
        // Some readers escape a URL twice.
        fields.put(Field.URL, ours ? url : url.replace("&amp;", "&"));
        String title = outline.attr("title");
        fields.put(Field.TITLE, Text.oneLine(title.isBlank() && !ours ? outline.attr("text") : title));
        fields.values().removeIf(String::isEmpty);
        return fields;
    }

    private static Feed.Refused unescaped(int line) {
        return new Feed.Refused(
                line, "A quote in this outline is not escaped, so its xmlUrl cannot be read. Write it as &quot;.");
    }
}
