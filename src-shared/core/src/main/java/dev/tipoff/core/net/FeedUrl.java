package dev.tipoff.core.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.input.Text;
import java.net.IDN;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a feed is fetched. Any part but its origin may be a credential, so no message or log has another. */
public record FeedUrl(URI uri) {

    /** Stands for the user name and password in {@link #masked()}. */
    public static final String MASK = "***";

    private static final int LONGEST = 2_000;
    private static final int LAST_PORT = 65_535;

    /** What a browser hands to a feed reader or a podcast app: {@code feed://host}, or {@code feed:https://host}. */
    private static final Pattern APP_SCHEME = Pattern.compile("(?i)^(?:feed|itpc|pcast|podcast):(?://)?(https?://)?");

    private static final Pattern NO_SCHEME = Pattern.compile("[\\p{L}\\d-]++(?:\\.[\\p{L}\\d-]++)++(?::\\d+)?(?:/.*)?");
    private static final Pattern PARTS = Pattern.compile("(?is)(https?://)(?:([^/?#]*)@)?([^/?#]*)([^#]*)(?:#.*)?");
    private static final Pattern UNESCAPED = Pattern.compile("[ \"<>\\[\\]\\\\^`{|}]|%(?!\\p{XDigit}{2})");

    /** Nothing unless it is an absolute http or https URL. */
    public static Optional<FeedUrl> of(String text) {
        try {
            return Optional.of(new URI(new URI(text).toASCIIString()))
                    .filter(uri -> uri.getHost() != null && uri.getPort() <= LAST_PORT)
                    .map(FeedUrl::new)
                    .filter(url -> url.isSecure() || "http".equalsIgnoreCase(url.uri.getScheme()));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    /** Takes an address as people paste it and feed readers export it. Throws {@link BadInput} if it is none. */
    public static FeedUrl typed(String text) {
        if (text.length() > LONGEST) {
            throw new OverLimit("url is longer than 2,000 characters.");
        }
        String address = Text.trim(text);
        Matcher parts = PARTS.matcher(
                NO_SCHEME.matcher(address).matches()
                        ? "https://" + address
                        : APP_SCHEME.matcher(address).replaceFirst(app -> requireNonNullElse(app.group(1), "http://")));
        return Optional.of(parts)
                .filter(Matcher::matches)
                .flatMap(FeedUrl::encoded)
                .orElseThrow(() -> new BadInput(
                        "url must be an http or https URL with a host, such as https://example.org/feed.xml."));
    }

    private static Optional<FeedUrl> encoded(Matcher parts) {
        String login = parts.group(2) == null ? "" : escaped(parts.group(2)).replace("@", "%40") + "@";
        try {
            return of(parts.group(1) + login + IDN.toASCII(parts.group(3)) + escaped(parts.group(4)));
        } catch (IllegalArgumentException noHost) {
            return Optional.empty();
        }
    }

    private static String escaped(String part) {
        return UNESCAPED
                .matcher(part)
                .replaceAll(found -> URLEncoder.encode(found.group(), UTF_8).replace("+", "%20"));
    }

    public String value() {
        return uri.toString();
    }

    /** Without the user name and password. */
    public String masked() {
        return uri.getRawUserInfo() == null ? value() : value().replaceFirst("//[^@]*@", "//" + MASK + "@");
    }

    public boolean isSecure() {
        return "https".equalsIgnoreCase(uri.getScheme());
    }

    /** An IPv6 address comes without its brackets. */
    public String host() {
        return uri.getHost().replaceAll("[\\[\\]]", "").toLowerCase(Locale.ROOT);
    }

    public int port() {
        return uri.getPort() >= 0 ? uri.getPort() : usualPort();
    }

    /** What the request line names. */
    public String target() {
        return (uri.getRawPath().isEmpty() ? "/" : uri.getRawPath())
                + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery());
    }

    public String origin() {
        return (uri.getScheme() + "://" + uri.getHost()).toLowerCase(Locale.ROOT)
                + (uri.getPort() < 0 ? "" : ":" + uri.getPort());
    }

    /** The same for URLs that differ only in the scheme, the host's letter case, a last slash or the password. */
    public String key() {
        return Sha256.key(
                requireNonNullElse(uri.getRawUserInfo(), "").replaceFirst(":.*", ""),
                host(),
                port() == usualPort() ? "" : Integer.toString(port()),
                target().replaceFirst("^([^?]*)/(\\?|$)", "$1$2"));
    }

    private int usualPort() {
        return isSecure() ? 443 : 80;
    }

    @Override
    public String toString() {
        return origin();
    }
}
