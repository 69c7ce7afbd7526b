package dev.tipoff.delivery.digest;

import dev.tipoff.delivery.check.Effects;
import dev.tipoff.delivery.check.SubscriberAlerts;
import dev.tipoff.delivery.stories.ToldCopies;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.search.articles.ArticleTexts;
import dev.tipoff.search.articles.LoadedArticle;
import dev.tipoff.store.ledger.LedgerEntry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes the copies of stories out of a digest's candidates, for the alerts that tell a story once. */
@Singleton
class DigestStories {
    /** Of each alert, from the top of its section. What comes after them is only counted, copies and all. */
    private static final int COMPARED = 200;

    private final ArticleTexts texts;
    private final ToldCopies copies;

    DigestStories(ArticleTexts texts, ToldCopies copies) {
        this.texts = texts;
        this.copies = copies;
    }

    Uni<Void> fold(
            DigestId id,
            List<Match> matches,
            SubscriberAlerts alerts,
            List<AlertCandidates> candidates,
            Effects effects) {
        List<AlertCandidates> once = candidates.stream()
                .filter(each -> each.alert().options().tellsStoriesOnce())
                .toList();
        if (once.isEmpty()) {
            return Uni.createFrom().voidItem();
        }
        return compare(id, once, COMPARED)
                .invoke(folding -> {
                    Set<String> leftOut = folding.leftOut();
                    once.forEach(each -> each.fold(leftOut, folding.kept()));
                    Set<String> offered = candidates.stream()
                            .flatMap(each -> each.matching().stream())
                            .collect(Collectors.toSet());
                    List<Match> untold = matches.stream()
                            .filter(match -> !offered.contains(match.articleId()))
                            .toList();
                    untold.stream()
                            .filter(match -> folding.waiting().contains(match.articleId()))
                            .forEach(match -> effects.moveOn(match, alerts.byDestination(match.alertIds())));
                    untold.stream()
                            .filter(match -> folding.copyOf().containsKey(match.articleId()))
                            .collect(Collectors.groupingBy(
                                    match -> folding.copyOf().getOrDefault(match.articleId(), "")))
                            .forEach((told, ofStory) -> effects.noteSameStory(id.subject(ofStory), told));
                })
                .replaceWithVoid();
    }

    /** It goes further where so many are copies that a section would list an article that was not compared. */
    private Uni<StoryFolding> compare(DigestId id, List<AlertCandidates> once, int depth) {
        List<String> articleIds = once.stream()
                .flatMap(each -> each.matching().stream().limit(depth))
                .distinct()
                .toList();
        return texts.map(articleIds, LoadedArticle.Published::story)
                .chain(stories -> copies.of(id.subscriberId(), id.destination(), LedgerEntry.of(id.window()), stories))
                .map(StoryFolding::of)
                .chain(folding -> once.stream()
                                .map(AlertCandidates::matching)
                                .allMatch(all -> all.size() <= depth
                                        || all.stream()
                                                        .limit(depth)
                                                        .filter(folding.kept()::containsKey)
                                                        .count()
                                                >= DigestSelection.MOST_IN_A_SECTION)
                        ? Uni.createFrom().item(folding)
                        : compare(id, once, 2 * depth));
    }
}
