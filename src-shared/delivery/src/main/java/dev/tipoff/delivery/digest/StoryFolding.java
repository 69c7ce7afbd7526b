package dev.tipoff.delivery.digest;

import dev.tipoff.core.story.Story;
import dev.tipoff.delivery.stories.ToldCopies;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Chooses the first copy of each story for a digest.
 *
 * @param kept by their ids
 * @param copyOf for each article that is left out for good, the one that tells its story
 * @param waiting left out since another message has claimed a copy, which it may never send
 */
record StoryFolding(Map<String, Kept> kept, Map<String, String> copyOf, Set<String> waiting) {
    /** @param copies those that are left out for it */
    record Kept(Story story, List<Story> copies) {
        int otherOutlets() {
            return (int) copies.stream()
                    .map(Story::outlet)
                    .filter(outlet -> !outlet.equals(story.outlet()))
                    .distinct()
                    .count();
        }
    }

    static StoryFolding of(List<ToldCopies.Copies> articles) {
        StoryFolding folding = new StoryFolding(new HashMap<>(), new LinkedHashMap<>(), new HashSet<>());
        List<ToldCopies.Copies> firsts = new ArrayList<>();
        for (ToldCopies.Copies article : articles.stream()
                .sorted(Comparator.comparing(
                                (ToldCopies.Copies each) -> each.story().date())
                        .thenComparing(each -> each.story().articleId()))
                .toList()) {
            Story story = article.story();
            ToldCopies.Told told = article.told();
            Optional<Kept> first = firsts.stream()
                    .filter(earlier -> areCopies(earlier, article))
                    .findFirst()
                    .map(earlier -> folding.kept.get(earlier.story().articleId()));
            if (told != null && told.claim().sent()) {
                folding.copyOf.put(story.articleId(), told.articleId());
            } else if (first.isPresent()) {
                folding.copyOf.put(story.articleId(), first.get().story().articleId());
                first.get().copies().add(story);
            } else if (told != null) {
                folding.waiting.add(story.articleId());
            } else {
                firsts.add(article);
                folding.kept.put(story.articleId(), new Kept(story, new ArrayList<>()));
            }
        }
        return folding;
    }

    Set<String> leftOut() {
        Set<String> all = new HashSet<>(copyOf.keySet());
        all.addAll(waiting);
        return all;
    }

    /** The one that was looked up first may not have known of the other yet. */
    private static boolean areCopies(ToldCopies.Copies one, ToldCopies.Copies other) {
        return one.articleIds().contains(other.story().articleId())
                || other.articleIds().contains(one.story().articleId());
    }
}
