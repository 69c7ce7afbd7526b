package dev.tipoff.delivery.stories;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.story.Story;
import dev.tipoff.search.articles.ArticleTexts;
import dev.tipoff.search.articles.LoadedArticle;
import dev.tipoff.store.stories.StoryKeys;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds an article's copies among those that were asked about before it, or at the same time. Each writes its text keys before it reads
 * them, so of two that race at least one sees the other, and links both ways. A copy of a copy is not thereby a copy.
 */
@Singleton
public class CopyFinder {
    private static final int MOST_COMPARED = 200;
    private static final int LINKS_AT_ONCE = 8;
    private static final int ARTICLES_REMEMBERED = 20_000;

    private final StoryKeys keys;
    private final ArticleTexts texts;
    private final AsyncCache<String, Boolean> linked = Caffeine.newBuilder()
            .maximumSize(ARTICLES_REMEMBERED)
            .expireAfterWrite(Duration.ofHours(1))
            .executor(Runnable::run)
            .buildAsync();

    CopyFinder(StoryKeys keys, ArticleTexts texts) {
        this.keys = keys;
        this.texts = texts;
    }

    /** The ids of the copies that are known this moment. */
    public Uni<Set<String>> copiesOf(Story story) {
        List<String> copyKeys = story.copyKeys();
        return Uni.createFrom()
                .completionStage(() -> linked.get(
                                story.ownKey(),
                                (key, executor) ->
                                        linkUnlessDone(story).replaceWith(true).subscribeAsCompletionStage())
                        .copy())
                .chain(() -> Each.map(
                        copyKeys,
                        copyKeys.size(),
                        key -> keys.under(key)
                                .map(all -> all.stream()
                                        .filter(each -> story.reaches(key, each.date()))
                                        .toList())))
                .map(lists -> lists.stream()
                        .flatMap(List::stream)
                        .map(StoryKeys.Listed::articleId)
                        .filter(id -> !id.equals(story.articleId()))
                        .collect(Collectors.toSet()));
    }

    /** It is listed under its own key last, which tells other processes that all else is done. */
    private Uni<Void> linkUnlessDone(Story story) {
        return keys.under(story.ownKey())
                .chain(listed -> listed.stream()
                                .anyMatch(each -> each.articleId().equals(story.articleId()))
                        ? Uni.createFrom().voidItem()
                        : keys.add(
                                        story,
                                        Stream.concat(story.textKeys().stream(), story.markKeys().stream())
                                                .toList())
                                .chain(() -> keys.sharingText(story))
                                .chain(sharing -> texts.map(likeliest(sharing, story), LoadedArticle.Published::story))
                                .chain(others -> link(
                                        story,
                                        others.stream().filter(story::hasTextOf).toList()))
                                .chain(() -> keys.add(story, List.of(story.ownKey()))));
    }

    private Uni<Void> link(Story story, List<Story> copies) {
        return keys.add(story, copies.stream().map(Story::ownKey).toList())
                .chain(() -> Each.run(copies, LINKS_AT_ONCE, copy -> keys.add(copy, List.of(story.ownKey()))));
    }

    /** Those that share the most keys and, among equals, the oldest, which readers are likeliest to have been told. */
    private static Collection<String> likeliest(List<String> newestFirst, Story story) {
        Map<String, Integer> shared = new LinkedHashMap<>();
        for (int at = newestFirst.size() - 1; at >= 0; at--) {
            shared.merge(newestFirst.get(at), 1, Integer::sum);
        }
        shared.remove(story.articleId());
        return shared.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MOST_COMPARED)
                .map(Map.Entry::getKey)
                .toList();
    }
}
