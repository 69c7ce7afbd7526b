package dev.tipoff.notifier.alerts;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.match.AnalysedArticle;
import dev.tipoff.core.match.ArticleText;
import dev.tipoff.core.query.ParsedQuery;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.query.Suggestions;
import dev.tipoff.core.query.Warning;
import dev.tipoff.search.analysis.Analysis;
import dev.tipoff.search.articles.ArticleSearch;
import dev.tipoff.search.lists.ListIndex;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tries a query as its alert would match, for the API's preview and that of the pages. */
@Singleton
public class QueryTrials {
    /** @param warnings those of the query, and any that come of trying it */
    public record OnRecent(ParsedQuery query, List<Warning> warnings, ArticleSearch.Recent found) {}

    /** @param suggestion the query with a star at the end of each phrase, if only that matches */
    public record OnArticle(
            ParsedQuery query, boolean matches, @Nullable String suggestion) {}

    private final Queries queries;
    private final Analysis analysis;
    private final ListIndex lists;
    private final ArticleSearch search;
    private final Clock clock;

    QueryTrials(Queries queries, Analysis analysis, ListIndex lists, ArticleSearch search, Clock clock) {
        this.queries = queries;
        this.analysis = analysis;
        this.lists = lists;
        this.search = search;
        this.clock = clock;
    }

    /** On the stored articles, of which it gives so many. */
    public Uni<OnRecent> onRecent(QueryText text, Queries.Access access, int size) {
        return queries.accept(text, access)
                .chain(query -> Uni.combine()
                        .all()
                        .unis(search.recent(query, size, clock.instant()), missedByPhrases(text, query))
                        .with((recent, missed) -> new OnRecent(
                                query,
                                Stream.concat(query.warnings().stream(), missed.stream())
                                        .toList(),
                                recent)));
    }

    /** @param article nothing for one that is retracted */
    public Uni<OnArticle> onArticle(QueryText text, Optional<Article> article) {
        return queries.accept(text, Queries.Access.ALL_LISTS)
                .chain(query -> lists.named(query.lists()).map(loaded -> {
                    Optional<AnalysedArticle> analysed =
                            article.map(ArticleText::of).map(analysis::analyse);
                    Predicate<ParsedQuery> matches = tried -> analysed.filter(
                                    each -> each.matches(analysis.prepare(tried).with(loaded)))
                            .isPresent();
                    return matches.test(query)
                            ? new OnArticle(query, true, null)
                            : new OnArticle(
                                    query,
                                    false,
                                    Suggestions.wider(text)
                                            .filter(wider -> matches.test(wider.query()))
                                            .map(Suggestions.Wider::text)
                                            .orElse(null));
                }));
    }

    private Uni<Optional<Warning>> missedByPhrases(QueryText text, ParsedQuery query) {
        return Suggestions.wider(text)
                .map(wider -> search.countBeyond(wider.query(), query)
                        .map(more -> Optional.of(wider.warning(more)).filter(any -> more > 0)))
                .orElse(Uni.createFrom().item(Optional.empty()));
    }
}
