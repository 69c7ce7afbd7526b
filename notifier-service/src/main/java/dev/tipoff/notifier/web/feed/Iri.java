package dev.tipoff.notifier.web.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Atom takes only a valid IRI as a link, and publishers' addresses often are none. */
final class Iri {

    private static final Pattern WEB_ADDRESS = Pattern.compile("(?is)(https?://[^/?#]+)([^#]*)(?:#(.*))?");
    private static final Pattern NOT_ALLOWED = Pattern.compile("%(?!\\p{XDigit}{2})|[^\\w%.~!$&'()*+,;=:@/?-]");
    private static final HexFormat PERCENT = HexFormat.of().withPrefix("%").withUpperCase();

    private Iri() {}

    /** The address with what it may not hold percent-encoded, or nothing unless it is that of a web page. */
    static @Nullable String of(@Nullable String url) {
        Matcher parts = WEB_ADDRESS.matcher(requireNonNullElse(url, ""));
        if (!parts.matches()) {
            return null;
        }
        String iri =
                parts.group(1) + encode(parts.group(2)) + (parts.group(3) == null ? "" : "#" + encode(parts.group(3)));
        try {
            return new URI(iri).toString();
        } catch (URISyntaxException noHost) {
            return null;
        }
    }

    private static String encode(String part) {
        return NOT_ALLOWED
                .matcher(part)
                .replaceAll(found -> PERCENT.formatHex(found.group().getBytes(UTF_8)));
    }
}
