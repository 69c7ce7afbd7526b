package dev.tipoff.search.articles;

import dev.tipoff.core.crypto.Sha256;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The terms by which a URL finds its article. They are stored, so how they are made cannot change. */
public final class UrlKeys {

    private static final Pattern PARTS = Pattern.compile("(?is)https?://([^/?#]+)([^?#]*)(?:\\?([^#]*))?(?:#.*)?");

    private UrlKeys() {}

    /**
     * The key of the URL as it is, and then that of what it shares with the copies that readers pass on: those differ
     * in the scheme, the host's letter case, a last slash, {@code utm_} parameters and the fragment.
     *
     * @return nothing for a text that is no URL
     */
    public static List<String> of(@Nullable String url) {
        Matcher parts = PARTS.matcher(url == null ? "" : url.replace(" ", "%20"));
        if (!parts.matches()) {
            return List.of();
        }
        String query = Stream.ofNullable(parts.group(3))
                .flatMap(all -> Stream.of(all.split("&", -1)))
                .filter(parameter -> !parameter.startsWith("utm_"))
                .collect(Collectors.joining("&"));
        String plain = "https://" + parts.group(1).toLowerCase(Locale.ROOT)
                + parts.group(2).replaceFirst("/$", "") + (query.isEmpty() ? "" : "?" + query);
        return Stream.of(parts.group(), plain).distinct().map(Sha256::key).toList();
    }
}
