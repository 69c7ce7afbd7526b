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
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tries a query as its alert would match, for the API's preview and that of the pages. */
@Singleton
public class QueryTrials {
    /** @param warnings those of the query, and any that come of trying it */
    public record Trial<T>(ParsedQuery query, List<Warning> warnings, T found) {}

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
    public Uni<Trial<ArticleSearch.Recent>> onRecent(QueryText text, Queries.Access access, int size) {
        return queries.accept(text, access)
                .chain(query -> Uni.combine()
                        .all()
                        .unis(
                                search.recent(query, size, clock.instant()),
                                widened(
                                        text,
                                        wider -> search.countBeyond(wider, query)
                                                .map(more -> Optional.of(more)
                                                        .filter(count -> count > 0)
                                                        .map(count -> String.format(
                                                                Locale.US,
                                                                count == 1 ? "%d more article" : "%,d more articles",
                                                                count)))))
                        .with((recent, wider) -> new Trial<>(query, with(query, wider), recent)));
    }

    /** @param article nothing for one that is retracted */
    public Uni<Trial<Boolean>> onArticle(QueryText text, Optional<Article> article) {
        return queries.accept(text, Queries.Access.ALL_LISTS).chain(query -> {
            Optional<AnalysedArticle> analysed = article.map(ArticleText::of).map(analysis::analyse);
            Function<ParsedQuery, Uni<Boolean>> matches = tried -> lists.supply(analysis.prepare(tried))
                    .map(prepared ->
                            analysed.filter(each -> each.matches(prepared)).isPresent());
            return matches.apply(query)
                    .chain(found -> widened(
                                    text,
                                    wider -> matches.apply(wider)
                                            .map(widely ->
                                                    widely && !found ? Optional.of("this article") : Optional.empty()))
                            .map(wider -> new Trial<>(query, with(query, wider), found)));
        });
    }

    /** @param beyond what a star at the end of each phrase would find besides, if anything */
    private static Uni<Optional<Warning>> widened(QueryText text, Function<ParsedQuery, Uni<Optional<String>>> beyond) {
        return Suggestions.wider(text)
                .map(wider -> beyond.apply(wider.query()).map(found -> found.map(wider::warning)))
                .orElse(Uni.createFrom().item(Optional.empty()));
    }

    private static List<Warning> with(ParsedQuery query, Optional<Warning> further) {
        return Stream.concat(query.warnings().stream(), further.stream()).toList();
    }
}
