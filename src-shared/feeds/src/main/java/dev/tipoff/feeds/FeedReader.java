package dev.tipoff.feeds;

import static java.util.Objects.requireNonNullElse;

import com.rometools.rome.feed.rss.Channel;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.publication.Publication;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Turns a feed into articles, which pass the same checks as those from the API. A bad item spoils no other. */
public final class FeedReader {

    private static final int PREFIX_DIGITS = 12;

    private final ArticleJson json;
    private final FeedOptions options;

    public FeedReader(ArticleJson json, FeedOptions options) {
        this.json = json;
        this.options = options;
    }

    /** Throws {@link BadInput} if the feed as a whole cannot be read. */
    public Feed read(FeedText text) {
        ParsedFeed source = ParsedFeed.of(Xml.parse(text.text()));
        FeedMetadata outline = source.feed() instanceof Channel channel
                ? RssFeed.outline(channel, source)
                : AtomFeed.outline((com.rometools.rome.feed.atom.Feed) source.feed(), source);
        String origin = requireNonNullElse(options.origin(), "");
        String site = FeedLinks.resolve(outline.site(), source.channel(), origin);
        Defaults defaults = new Defaults(
                requireNonNullElse(
                        options.idPrefix(),
                        "feed-" + Sha256.key(outline.identity()).substring(0, PREFIX_DIGITS)),
                site,
                ExtensionFields.language(source.channel()));

        List<Feed.Refused> refused = new ArrayList<>();
        Map<String, PlainEntry> drafts = new LinkedHashMap<>();
        for (FeedEntry entry : outline.entries()) {
            attempt(entry, refused, () -> {
                PlainEntry draft = PlainEntry.of(entry, site.isEmpty() ? origin : site, options.restricted());
                drafts.putIfAbsent(draft.key(), draft);
            });
        }
        Map<String, Long> sameIds =
                drafts.values().stream().collect(Collectors.groupingBy(PlainEntry::name, Collectors.counting()));
        List<Feed.Item> items = new ArrayList<>();
        drafts.forEach((key, draft) -> attempt(draft.entry(), refused, () -> {
            String name = sameIds.getOrDefault(draft.name(), 0L) > 1 ? key : draft.name();
            items.add(new Feed.Item(
                    PlainEntry.lineOf(draft.entry()), key, draft.entry().guid(), article(name, draft, defaults)));
        }));
        return new Feed(
                items,
                refused,
                drafts.values().stream().flatMap(PlainEntry::unreadDates).toList());
    }

    private static void attempt(FeedEntry entry, List<Feed.Refused> refused, Runnable step) {
        try {
            step.run();
        } catch (BadInput e) {
            refused.add(new Feed.Refused(PlainEntry.lineOf(entry), String.valueOf(e.getMessage())));
        }
    }

    private Article article(String name, PlainEntry draft, Defaults defaults) {
        String language = ExtensionFields.language(draft.entry().element());
        Article unchecked = new Article(
                defaults.idPrefix() + ":" + name,
                draft.title(),
                draft.body(),
                draft.summary(),
                draft.entry().categories(),
                List.of(),
                draft.entry().authors(),
                language.isEmpty() ? defaults.language() : language,
                requireNonNullElse(
                        options.source(), FeedLinks.host(defaults.site().isEmpty() ? draft.url() : defaults.site())),
                draft.url(),
                draft.published() != null ? draft.published() : draft.updated(),
                draft.updated(),
                options.restricted(),
                false,
                ArticleFields.NONE,
                Publication.DEFAULT);
        return (Article) json.read(ArticleJson.write(unchecked));
    }

    /** What holds for all items of a feed. */
    private record Defaults(String idPrefix, String site, String language) {}
}
