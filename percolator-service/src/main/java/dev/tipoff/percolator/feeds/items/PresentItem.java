package dev.tipoff.percolator.feeds.items;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.input.Html;
import dev.tipoff.feeds.Feed;
import dev.tipoff.search.feeds.ItemFingerprint;
import org.jspecify.annotations.Nullable;

/**
 * An item of the reading at hand.
 *
 * @param article under the id that it would get by itself
 * @param name its GUID, or else its link
 * @param link without tracking parameters
 */
record PresentItem(String key, Article article, boolean hasGuid, ItemLink name, ItemLink link, ItemFingerprint print) {

    private static final int HASH_DIGITS = 16;

    static PresentItem of(Feed.Item item) {
        Article article = item.article();
        String url = requireNonNullElse(article.url(), "");
        boolean hasGuid = !item.guid().isEmpty();
        ItemLink name = ItemLink.of(hasGuid ? item.guid() : url);
        ItemLink link = ItemLink.of(url).withoutTracking();
        return new PresentItem(
                item.key(),
                article,
                hasGuid,
                name,
                link,
                new ItemFingerprint(
                        hash(article.id()),
                        hash(name.text()),
                        hash(name.withoutTracking().withoutCounter(link).text()),
                        hash(link.text()),
                        hash(link.folder()),
                        link.numbers(),
                        article.title(),
                        hash(Html.withoutSeparators(article.body())),
                        article.publishedDate()));
    }

    /** The one that tells it from others with its GUID or link. */
    String idByKey() {
        return article.id().substring(0, article.id().indexOf(':') + 1) + key;
    }

    String contentHash() {
        return contentHashAt(article.url());
    }

    /** It is stored, so what goes into it cannot change. It lacks the dates, which some feeds set at each request. */
    String contentHashAt(@Nullable String url) {
        return Sha256.key(
                article.title(),
                Html.withoutSeparators(article.body()),
                Html.withoutSeparators(String.valueOf(article.summary())),
                String.join("\n", article.categories()),
                String.join("\n", article.authors()),
                String.valueOf(article.language()),
                String.valueOf(article.source()),
                String.valueOf(url),
                Boolean.toString(article.restricted()));
    }

    private static String hash(String text) {
        return text.isEmpty() ? "" : Sha256.key(text).substring(0, HASH_DIGITS);
    }
}
