package dev.tipoff.search.articles;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.match.Lists;
import dev.tipoff.core.match.PreparedQuery;
import dev.tipoff.core.match.Relevance;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.search.analysis.Analysis;
import dev.tipoff.search.lists.ListIndex;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Tries articles as they are now on the alerts that once matched them, and highlights them. That takes no search. */
@Singleton
public class Recheck {
    public sealed interface Result {}

    public record Retracted() implements Result {}

    /** @param byAlert an excerpt for each of the alerts that still match */
    public record Published(LoadedArticle.Published article, Map<String, Excerpt> byAlert) implements Result {}

    /** In characters of their texts, each of which takes about 30 bytes. */
    private static final int QUERIES_KEPT = 400_000;

    private static final int OVERHEAD = 30;

    private final ArticleTexts texts;
    private final Analysis analysis;
    private final ListIndex lists;
    private final Cache<QueryText, PreparedQuery> queries = Caffeine.newBuilder()
            .maximumWeight(QUERIES_KEPT)
            .<QueryText, PreparedQuery>weigher(
                    (typed, query) -> OVERHEAD + typed.text().length())
            .expireAfterAccess(Duration.ofMinutes(5))
            .executor(Runnable::run)
            .build();

    public Recheck(ArticleTexts texts, Analysis analysis, ListIndex lists) {
        this.lists = lists;
        this.texts = texts;
        this.analysis = analysis;
    }

    /** Those of a few articles that match, ready to show. */
    public Uni<List<Excerpt>> excerpts(Alert alert, Collection<String> articleIds) {
        return lists.supply(queryOf(alert))
                .chain(query -> texts.map(articleIds, article -> article.excerpt(query)))
                .map(excerpts -> excerpts.stream().flatMap(Optional::stream).toList());
    }

    /** The {@link Relevance} of each of these articles that has a text, by its id. */
    public Uni<Map<String, Double>> relevance(Alert alert, Collection<String> articleIds) {
        return lists.supply(queryOf(alert))
                .chain(query -> texts.map(
                        articleIds,
                        article -> Map.entry(article.card().articleId(), Relevance.of(article.text(), query))))
                .map(scores -> scores.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /** Those of a few articles that still stand, whether or not they match by now.
     *
     * @param keys of their documents
     */
    public Uni<List<Excerpt>> show(Alert alert, Publication publication, List<String> keys) {
        return lists.supply(queryOf(alert))
                .chain(query -> texts.current(
                        keys,
                        article -> article instanceof LoadedArticle.Published published
                                        && published.text().text().publication().equals(publication)
                                ? Optional.of(published.excerpt(query).orElse(published.card()))
                                : Optional.<Excerpt>empty()))
                .map(excerpts -> excerpts.stream().flatMap(Optional::stream).toList());
    }

    public Uni<Result> of(String articleId, List<Alert> alerts) {
        Set<String> used = alerts.stream()
                .flatMap(alert -> queryOf(alert).listNames().stream())
                .collect(Collectors.toSet());
        return lists.named(used).chain(loaded -> of(articleId, alerts, loaded));
    }

    private Uni<Result> of(String articleId, List<Alert> alerts, Lists loaded) {
        return texts.current(articleId).map(article -> {
            if (article instanceof LoadedArticle.Published published) {
                Map<String, Excerpt> byAlert = new HashMap<>();
                alerts.forEach(alert -> published
                        .excerpt(queryOf(alert).with(loaded))
                        .ifPresent(excerpt -> byAlert.put(alert.id(), excerpt)));
                return new Published(published, byAlert);
            }
            return switch ((LoadedArticle.Absent) article) {
                case RETRACTED -> new Retracted();
                case EXPIRED ->
                    throw new BadInput("The article " + articleId + " has expired (tipoff.articles.retention).");
                case UNKNOWN -> throw new BadInput("The article " + articleId + " is not in the index.");
            };
        });
    }

    private PreparedQuery queryOf(Alert alert) {
        return queries.get(alert.search(), any -> analysis.prepare(alert.parse()));
    }
}
