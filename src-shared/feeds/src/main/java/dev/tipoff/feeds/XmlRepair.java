package dev.tipoff.feeds;

import dev.tipoff.core.input.BadInput;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.nodes.Entities;
import org.jsoup.parser.Parser;

/**
 * Repairs the slips that keep many feeds from being XML: a bare ampersand, HTML's entities, control characters, and
 * space before the declaration. Every line keeps its number, and CDATA its text; ROME's own repair changes both.
 */
final class XmlRepair {

    private static final Pattern CONTROLS = Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}]");

    /** Each part matches once it has begun, so no stretch of the text is searched twice. */
    private static final Pattern PARTS = Pattern.compile(
            "<!\\[CDATA\\[.*?(?:]]>|\\z)|<!--.*?(?:-->|\\z)|<\\?xml\\s[^>]*+>?"
                    + "|<!DOCTYPE[^>\\[]*+(?:\\[\\s*+]\\s*+)?.?|&(?:#?[A-Z0-9]{1,32};)?",
            Pattern.DOTALL | Pattern.CASE_INSENSITIVE);

    private static final Pattern NUMERIC = Pattern.compile("(?i)#(?:x([0-9a-f]{1,7})|([0-9]{1,9}))");

    private XmlRepair() {}

    static String repair(String text) {
        String xml = withoutControls(text);
        return PARTS.matcher(xml.startsWith("\uFEFF") ? xml.substring(1) : xml).replaceAll(XmlRepair::replacement);
    }

    static String withoutControls(String text) {
        return CONTROLS.matcher(text).replaceAll(" ");
    }

    private static String replacement(MatchResult match) {
        String part = match.group();
        if (part.startsWith("&")) {
            return reference(part);
        }
        if (part.startsWith("<![") || part.startsWith("<!--")) {
            return Matcher.quoteReplacement(part);
        }
        if (part.endsWith("[")) {
            throw new BadInput("The feed declares entities or other markup in a DOCTYPE. That is refused, since an"
                    + " entity can name a file or another server, or expand without bounds.");
        }
        // The declaration has done its work, and a DTD is never fetched.
        return part.replaceAll("[^\\r\\n]+", "");
    }

    private static String reference(String part) {
        String name = part.equals("&") ? "" : part.substring(1, part.length() - 1);
        Matcher number = NUMERIC.matcher(name);
        if (number.matches()) {
            String hex = number.group(1);
            return character(hex != null ? Integer.parseInt(hex, 16) : Integer.parseInt(number.group(2)));
        }
        return Entities.isNamedEntity(name)
                ? Entities.getByName(name)
                        .codePoints()
                        .mapToObj(XmlRepair::character)
                        .collect(Collectors.joining())
                : "&amp;" + part.substring(1);
    }

    private static String character(int c) {
        boolean allowed = c == '\t'
                || c == '\n'
                || (c >= ' ' && c < Character.MIN_SURROGATE)
                || (c > Character.MAX_SURROGATE && c < 0xFFFE)
                || Character.isSupplementaryCodePoint(c);
        if (c >= 0x80 && c <= 0x9F) {
            // HTML takes these for the quotes and dashes of Windows.
            return Parser.unescapeEntities("&#" + c + ";", false);
        }
        return allowed ? "&#" + c + ";" : " ";
    }
}
