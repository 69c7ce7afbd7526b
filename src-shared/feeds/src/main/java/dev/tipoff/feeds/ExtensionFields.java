package dev.tipoff.feeds;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jdom2.Element;
import org.jdom2.Namespace;

/** What an item can say in several vocabularies, whether its feed is RSS or Atom. What is missing is empty. */
final class ExtensionFields {

    private static final Namespace MEDIA = Namespace.getNamespace("http://search.yahoo.com/mrss/");
    private static final Pattern LANGUAGE = Pattern.compile("(?i)([a-z]{2,3})(?:[-_].*)?");

    private ExtensionFields() {}

    static String published(Element item) {
        return first(item, "pubDate", "published", "issued", "date");
    }

    static String updated(Element item) {
        return first(item, "updated", "modified");
    }

    /** Without its region, so that {@code lang:en} finds {@code en-GB}. */
    static String language(Element element) {
        Matcher code = LANGUAGE.matcher(
                element.getAttributeValue("lang", Namespace.XML_NAMESPACE, first(element, "language")));
        return code.matches() ? code.group(1).toLowerCase(Locale.ROOT) : "";
    }

    /** All that feeds of videos and podcasts may have for a body. */
    static TextConstruct mediaDescription(Element item) {
        Element group = item.getChild("group", MEDIA);
        Element description = (group == null ? item : group).getChild("description", MEDIA);
        return description == null
                ? TextConstruct.html(first(item, "summary"))
                : new TextConstruct(description.getText(), "html".equals(description.getAttributeValue("type")));
    }

    private static String first(Element parent, String... names) {
        return Stream.of(names)
                .flatMap(name -> parent.getChildren().stream()
                        .filter(child -> child.getName().equalsIgnoreCase(name)))
                .map(Element::getTextTrim)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }
}
