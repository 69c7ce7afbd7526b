package dev.tipoff.core.story;

import dev.tipoff.core.crypto.Sha256;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a publisher has said of an article's story, as keys. They are stored, so how they are made cannot change.
 *
 * @param id absent where it gave no {@code storyId}
 * @param page of its canonical URL. Absent where it has none, or only a site's front page
 */
public record StoryMarks(@Nullable String id, @Nullable String page) {
    public static final StoryMarks NONE = new StoryMarks(null, null);

    private static final Pattern PARTS = Pattern.compile(
            "(?is)https?://(?:(?:www|m|amp)\\.)?([^/?#]+?)(?::80|:443)?(/[^?#]*)?(?:\\?([^#]*))?(?:#(.*))?");
    private static final Pattern TRACKING = Pattern.compile(
            "(?i)(?:utm_[^=]*|at_[^=]*|mc_[ce]id|fbclid|gclid|msclkid|igshid|ocid|cmpid|smid|xtor|wt_mc|wt\\.mc_id)(?:=.*)?|");

    /** Any other fragment may name an entry of a live blog or a change log. */
    private static final Pattern PART_OF_ANY_PAGE =
            Pattern.compile("(?i)[^/!]*=.*|comments?|respond|top|main|content|more|");

    public static StoryMarks of(@Nullable String storyId, @Nullable String canonicalUrl) {
        return new StoryMarks(
                storyId == null ? null : Sha256.key("story", storyId),
                canonicalUrl == null ? null : page(canonicalUrl));
    }

    private static @Nullable String page(String url) {
        Matcher parts = PARTS.matcher(url);
        if (!parts.matches()) {
            return null;
        }
        String path = Stream.ofNullable(parts.group(2)).findAny().orElse("").replaceFirst("/$", "");
        String query = Stream.ofNullable(parts.group(3))
                .flatMap(all -> Stream.of(all.split("&", -1)))
                .filter(TRACKING.asMatchPredicate().negate())
                .sorted()
                .collect(Collectors.joining("&"));
        String fragment = Stream.ofNullable(parts.group(4))
                .filter(PART_OF_ANY_PAGE.asMatchPredicate().negate())
                .findAny()
                .orElse("");
        return (path + query + fragment).isEmpty()
                ? null
                : Sha256.key("page", parts.group(1).toLowerCase(Locale.ROOT), path, query, fragment);
    }
}
