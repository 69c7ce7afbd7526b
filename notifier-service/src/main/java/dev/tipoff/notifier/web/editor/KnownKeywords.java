package dev.tipoff.notifier.web.editor;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.fields.FieldType;
import dev.tipoff.core.fields.FieldValue;
import dev.tipoff.core.fields.SiteField;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.search.articles.ArticleSearch;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The values that the latest articles have in the site's keyword fields, which a reader could not guess. */
@Singleton
class KnownKeywords {
    private static final int ARTICLES = 500;
    private static final int OFFERED = 50;

    private final Map<Publication, Uni<List<ArticleFields>>> latest = new HashMap<>();

    KnownKeywords(ArticleSearch search, Publications publications) {
        publications
                .all()
                .forEach(publication -> latest.put(
                        publication,
                        Uni.createFrom()
                                .deferred(() -> search.newestFields(publication, ARTICLES))
                                .ifNoItem()
                                .after(Duration.ofSeconds(2))
                                .fail()
                                .onFailure()
                                .recoverWithItem(List.of())
                                .memoize()
                                .forFixedDuration(Duration.ofSeconds(10))));
    }

    /** The commonest of each keyword control, by its id. */
    Uni<Map<String, List<String>>> of(Publication publication, List<FieldControl> controls) {
        List<FieldControl> keywords = controls.stream()
                .filter(control -> control.field().type() == FieldType.KEYWORD)
                .toList();
        return keywords.isEmpty()
                ? Uni.createFrom().item(Map.of())
                : requireNonNull(latest.get(publication))
                        .map(articles -> keywords.stream()
                                .collect(Collectors.toMap(
                                        FieldControl::id, control -> commonest(control.field(), articles))));
    }

    private static List<String> commonest(SiteField field, List<ArticleFields> articles) {
        return articles.stream()
                .flatMap(article -> article.of(field))
                .collect(Collectors.groupingBy(value -> ((FieldValue.Keyword) value).text(), Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(OFFERED)
                .map(keyword -> FieldControl.asTyped(keyword.getKey()))
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
    }
}
