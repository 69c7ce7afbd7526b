package dev.tipoff.percolator.feeds.items;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.tipoff.search.feeds.FeedSnapshot;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Recognises the earlier items that have no fingerprint, by what else is stored of them: an id, which holds the GUID or
 * the link, and a hash of the content, which holds the link.
 */
final class IdAndHashMatcher {

    /** @param name its GUID, or else its link */
    private record Earlier(FeedSnapshot.Item item, String name, ItemLink link) {}

    private final Set<String> ids;
    private final Map<ItemLink, List<Earlier>> byName;
    private final Map<String, List<Earlier>> byPage;
    private final Map<String, List<Earlier>> byNumbers;
    private final Map<String, List<Earlier>> byContent;
    private final Map<String, Long> presentNames;
    private final Map<String, Long> presentContents;
    private final Map<String, Long> presentNumbers;

    IdAndHashMatcher(List<FeedSnapshot.Item> before, List<PresentItem> reading) {
        List<Earlier> earlier = before.stream()
                .filter(item -> item.fingerprint() == null)
                .map(item -> {
                    String name = item.articleId().substring(item.articleId().indexOf(':') + 1);
                    return new Earlier(item, name, ItemLink.of(name));
                })
                .toList();
        List<Earlier> recent =
                earlier.stream().filter(each -> !each.item().gone()).toList();
        this.ids = earlier.stream().map(each -> each.item().articleId()).collect(toSet());
        this.byName = earlier.stream().collect(groupingBy(Earlier::link));
        this.byPage = recent.stream()
                .collect(groupingBy(each -> each.link().withoutTracking().text()));
        this.byNumbers = recent.stream().collect(groupingBy(each -> each.link().numbers()));
        this.byContent = recent.stream().collect(groupingBy(each -> each.item().contentHash()));
        this.presentNames = count(reading, item -> item.print().name());
        this.presentContents = count(reading, IdAndHashMatcher::content);
        this.presentNumbers = count(reading, item -> item.name().numbers());
    }

    boolean has(String articleId) {
        return ids.contains(articleId);
    }

    /** Of the items that it may be, the surest first. */
    List<String> idsOf(PresentItem item) {
        return Stream.of(respelt(item), sameContent(item), mendedSlug(item))
                .flatMap(found -> found.limit(1))
                .map(earlier -> earlier.item().articleId())
                .toList();
    }

    private Stream<Earlier> respelt(PresentItem item) {
        return isSole(presentNames, item.print().name())
                ? byName.getOrDefault(item.name(), List.of()).stream()
                : Stream.empty();
    }

    private Stream<Earlier> sameContent(PresentItem item) {
        if (byContent.isEmpty() || !isSole(presentContents, content(item))) {
            return Stream.empty();
        }
        Stream<String> earlierLinks = Stream.concat(
                // The hash has no date, which alone could tell two notices with no text apart.
                item.print().text().isEmpty()
                        ? Stream.empty()
                        : spellings(String.valueOf(item.article().url())),
                byPage.getOrDefault(item.link().text(), List.of()).stream().map(Earlier::name));
        return earlierLinks.flatMap(url -> byContent.getOrDefault(item.contentHashAt(url), List.of()).stream());
    }

    private Stream<Earlier> mendedSlug(PresentItem item) {
        ItemLink name = item.name();
        return SameItemRule.hasArticleNumber(name) && isSole(presentNumbers, name.numbers())
                ? byNumbers.getOrDefault(name.numbers(), List.of()).stream()
                        .filter(earlier -> earlier.link().folder().equals(name.folder())
                                && Typos.explain(earlier.link().slug(), name.slug()))
                : Stream.empty();
    }

    /** With and without TLS, {@code www.}, a last slash and tracking parameters. */
    private static Stream<String> spellings(String url) {
        boolean onlyTracking = ItemLink.of(url).withoutTracking().parameters().isEmpty();
        return Stream.of(url, onlyTracking ? url.replaceFirst("\\?[^#]*", "") : url)
                .flatMap(each -> Stream.of("http:", "https:").map(scheme -> each.replaceFirst("^https?:", scheme)))
                .flatMap(each -> Stream.of("://", "://www.").map(start -> each.replaceFirst("://(www\\.)?", start)))
                .flatMap(each -> Stream.of("", "/").map(end -> each.replaceFirst("/?$", end)))
                .distinct();
    }

    private static String content(PresentItem item) {
        return item.print().link() + item.print().text() + item.print().title();
    }

    private static Map<String, Long> count(List<PresentItem> items, Function<PresentItem, String> by) {
        return items.stream().collect(groupingBy(by, counting()));
    }

    private static boolean isSole(Map<String, Long> counts, String value) {
        return counts.getOrDefault(value, 0L) == 1;
    }
}
