package dev.tipoff.feeds;

import dev.tipoff.core.input.Text;
import java.net.URI;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jdom2.Element;
import org.jdom2.Namespace;
import org.jspecify.annotations.Nullable;

/** Turns a feed's links into web addresses. Any other kind of link, such as {@code javascript:}, comes out empty. */
public final class FeedLinks {

    private static final int LONGEST = 2_000;
    private static final Pattern WEB = Pattern.compile("(?i)https?://([^/?#\\\\\\s]+)");

    private FeedLinks() {}

    static boolean isWeb(String link) {
        return WEB.matcher(link).lookingAt();
    }

    /** @param base holds where neither the element nor one around it has an {@code xml:base} */
    static String resolve(String link, Element element, String base) {
        return link.isEmpty() ? "" : ofFeed(baseOf(element, base), link);
    }

    /** In lower case, and without {@code www.} */
    static String host(String address) {
        Matcher web = WEB.matcher(address);
        return web.lookingAt()
                ? web.group(1).toLowerCase(Locale.ROOT).replaceAll("^(?:.*@)?(?:www\\.)?|:\\d*$", "")
                : "";
    }

    private static String baseOf(@Nullable Element element, String outermost) {
        if (element == null) {
            return outermost;
        }
        String outer = baseOf(element.getParentElement(), outermost);
        String own = element.getAttributeValue("base", Namespace.XML_NAMESPACE);
        return own == null ? outer : ofFeed(outer, Text.trim(own));
    }

    private static String ofFeed(String base, String link) {
        return link.length() > LONGEST ? "" : against(base, link);
    }

    /** The link as it is meant at the address {@code base}. A whole one stays as written: it may be an item's id. */
    public static String against(String base, String link) {
        if (isWeb(link)) {
            return link;
        }
        try {
            URI from = URI.create(base);
            // JDK 17 joins a bare host and a relative path without a slash, and drops a segment before a bare query.
            URI rooted = "".equals(from.getRawPath()) ? from.resolve("/") : from;
            String reference = link.startsWith("?") ? rooted.getRawPath() + link : link;
            String resolved = rooted.resolve(reference.replace(" ", "%20")).toString();
            return isWeb(resolved) ? resolved : "";
        } catch (IllegalArgumentException notAnAddress) {
            return "";
        }
    }
}
