package dev.tipoff.delivery.channel.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.text.OneLine;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How much a message shows of each article, from most to least. */
enum Detail {
    /** Slack takes no longer link. */
    SNIPPETS(300, 3000),
    BYLINES(300, 3000),
    TITLES(100, 500),
    /** {@link ChatFormat#MOST_ARTICLES} of these fit any service, whatever their characters. */
    SHORT_TITLES(24, 0);

    private static final Pattern NOT_IN_URL = Pattern.compile("%(?!\\p{XDigit}{2})|[^\\w%.~!$&'()*+,;=:@/?#\\[\\]-]");

    private final int longestTitle;
    private final int longestLink;

    Detail(int longestTitle, int longestLink) {
        this.longestTitle = longestTitle;
        this.longestLink = longestLink;
    }

    Stream<Detail> andLess() {
        return Arrays.stream(values()).dropWhile(each -> each != this);
    }

    boolean hasBylines() {
        return this == SNIPPETS || this == BYLINES;
    }

    String title(String whole) {
        return OneLine.of(whole, longestTitle);
    }

    /** Percent-encoded where a URL must be. One that is too long is left out, since a part of it leads nowhere. */
    @Nullable
    String link(@Nullable String url) {
        if (url == null || url.length() > longestLink) {
            return null;
        }
        HexFormat percent = HexFormat.of().withPrefix("%").withUpperCase();
        String link = NOT_IN_URL
                .matcher(url)
                .replaceAll(found -> percent.formatHex(found.group().getBytes(UTF_8)));
        return link.length() <= longestLink ? link : null;
    }
}
