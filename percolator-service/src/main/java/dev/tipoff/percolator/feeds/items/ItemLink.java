package dev.tipoff.percolator.feeds.items;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An item's link or GUID, without what is only spelling: the scheme, {@code www.}, the host's letter case, a usual
 * port, a last slash, percent-encoding and the order of the parameters.
 *
 * @param page the host and the path, or all of a GUID that is no URL but its fragment
 */
record ItemLink(String page, List<String> parameters, String fragment) {

    private static final Pattern URL =
            Pattern.compile("(?is)https?://(?:www\\.)?([^/?#]+?)(?::80|:443)?(/[^?#]*)?(?:\\?([^#]*))?(?:#(.*))?");

    /** Those of campaigns, clicks, sessions and caches. Some could name an item, so their loss alone proves nothing. */
    private static final Pattern TRACKING = Pattern.compile("(?is)(?:"
            + "(?:utm|at|ns|mc|pk|mtm|wt|itm|hsa|ga|oly|sc)[_.].*?|_.*?|.*?clid|[gw]braid|igshid|mkt_tok|xtor|ito|ocid|ncid"
            + "|cmp|cmpid|cid|icid|intcmp|smid|mbid|partner|emc|maca|traffic_source|campaign|medium|source|src|ref|referr?er"
            + "|from|via|feed|rss|token|sig|signature|expires|(?:php|j)?sess(?:ion)?_?id|ts|timestamp|cb|rand"
            + ")(?:=.*)?");

    private static final Pattern COUNTER = Pattern.compile("\\d{1,3}");
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    static ItemLink of(String text) {
        Matcher url = URL.matcher(text);
        if (!url.matches()) {
            String[] parts = text.split("#", 2);
            return new ItemLink(parts[0], List.of(), parts.length == 2 ? parts[1] : "");
        }
        return new ItemLink(
                url.group(1).toLowerCase(Locale.ROOT)
                        + decoded(requireNonNullElse(url.group(2), "")).replaceFirst("/$", ""),
                Stream.of(requireNonNullElse(url.group(3), "").split("&", -1))
                        .filter(parameter -> !parameter.isEmpty())
                        .map(ItemLink::decoded)
                        .sorted()
                        .toList(),
                decoded(requireNonNullElse(url.group(4), "")));
    }

    ItemLink withoutTracking() {
        return new ItemLink(
                page,
                parameters.stream().filter(TRACKING.asMatchPredicate().negate()).toList(),
                fragment.contains("=") && TRACKING.matcher(fragment).matches() ? "" : fragment);
    }

    /** Some feeds count an item's revisions in its GUID. A fragment that the link has too is a place on the page. */
    ItemLink withoutCounter(ItemLink link) {
        return COUNTER.matcher(fragment).matches() && !fragment.equals(link.fragment)
                ? new ItemLink(page, parameters, "")
                : this;
    }

    /** Empty for no link. */
    String text() {
        return page
                + (parameters.isEmpty() ? "" : "?" + String.join("&", parameters))
                + (fragment.isEmpty() ? "" : "#" + fragment);
    }

    /** What the links of a site's items have in common for as long as it builds them in one way. */
    String folder() {
        int slash = page.lastIndexOf('/');
        return NUMBER.matcher(slash < 0 ? page : page.substring(0, slash + 1)).replaceAll("");
    }

    /** After the host, with a space between them. */
    String numbers() {
        return NUMBER.matcher(text().replaceFirst("^[^/?#]*", ""))
                .results()
                .map(MatchResult::group)
                .collect(joining(" "));
    }

    /** Its last segment, and all that follows. */
    String slug() {
        return text().substring(page.lastIndexOf('/') + 1);
    }

    private static String decoded(String part) {
        try {
            String plain = URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
            // Escapes of another charset would all come out alike.
            return plain.contains("\uFFFD") ? part : plain;
        } catch (IllegalArgumentException barePercent) {
            return part;
        }
    }
}
