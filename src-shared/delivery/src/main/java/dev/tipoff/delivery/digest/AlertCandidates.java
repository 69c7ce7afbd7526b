package dev.tipoff.delivery.digest;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.search.articles.ArticleSearch;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.search.articles.Recheck;
import io.smallrye.mutiny.Uni;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The articles that one alert brings to a digest. It is filled in step by step, by one step at a time. */
final class AlertCandidates {

    /** Each is loaded and analysed for that. */
    private static final int MOST_SCORED = 1000;

    private final Alert alert;

    private final Set<String> articleIds = new LinkedHashSet<>();
    private final Map<String, Excerpt> excerpts = new HashMap<>();
    private List<ArticleSearch.Found> matching = List.of();
    private final Map<String, StoryFolding.Kept> stories = new HashMap<>();
    private Instant since = Instant.MAX;
    private boolean overflow;

    AlertCandidates(Alert alert) {
        this.alert = alert;
    }

    void add(String articleId, Instant at, boolean isOverflow) {
        articleIds.add(articleId);
        since = at.isBefore(since) ? at : since;
        overflow |= isOverflow;
    }

    /** Finds which still match. A few are loaded for showing and tried here. Among more, Elasticsearch finds those to load,
     * unless it would have to be sent the entries of a list. */
    Uni<Void> recheck(ArticleSearch search, Recheck recheck, int mostListed) {
        Uni<List<ArticleSearch.Found>> found =
                articleIds.size() > mostListed && alert.parse().lists().isEmpty()
                        ? search.among(alert.parse(), articleIds)
                        : fetch(recheck, articleIds)
                                .map(done -> excerpts.values().stream()
                                        .map(excerpt -> new ArticleSearch.Found(excerpt.articleId(), excerpt.date()))
                                        .toList());
        return found.invoke(all -> matching =
                        all.stream().sorted(ArticleSearch.Found.NEWEST_FIRST).toList())
                .chain(() -> alert.options().sort() == AlertOptions.DigestSort.RELEVANCE
                        ? rank(recheck)
                        : Uni.createFrom().voidItem());
    }

    /** Among equals, and past those that are scored, the newest stay first. */
    private Uni<Void> rank(Recheck recheck) {
        return recheck.relevance(alert, matching().subList(0, Math.min(MOST_SCORED, matching.size())))
                .invoke(scores -> matching = matching.stream()
                        .sorted(Comparator.comparingDouble(each -> -scores.getOrDefault(each.articleId(), -1.0)))
                        .toList())
                .replaceWithVoid();
    }

    /** Leaves out the copies of stories, and remembers what stands for them. */
    void fold(Set<String> copies, Map<String, StoryFolding.Kept> kept) {
        matching = matching.stream()
                .filter(each -> !copies.contains(each.articleId()))
                .toList();
        excerpts.keySet().removeAll(copies);
        stories.putAll(kept);
    }

    /** Absent where the alert tells every copy. */
    Optional<StoryFolding.Kept> story(String articleId) {
        return Optional.ofNullable(stories.get(articleId));
    }

    Uni<Void> fetch(Recheck recheck, Collection<String> ids) {
        return recheck.excerpts(
                        alert,
                        ids.stream().filter(id -> !excerpts.containsKey(id)).toList())
                .invoke(found -> found.forEach(excerpt -> excerpts.put(excerpt.articleId(), excerpt)))
                .replaceWithVoid();
    }

    Alert alert() {
        return alert;
    }

    /** Those that still match, in the order that the alert asks for. */
    List<String> matching() {
        return matching.stream().map(ArticleSearch.Found::articleId).toList();
    }

    Optional<Excerpt> excerpt(String articleId) {
        return Optional.ofNullable(excerpts.get(articleId));
    }

    DigestSelection.Offer offer() {
        return new DigestSelection.Offer(alert.id(), matching(), since, overflow);
    }
}
