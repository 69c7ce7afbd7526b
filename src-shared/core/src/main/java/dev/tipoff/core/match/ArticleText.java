package dev.tipoff.core.match;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.query.Query.Facet;
import dev.tipoff.core.query.Query.Value;
import dev.tipoff.text.forms.Language;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What queries see of an article.
 *
 * @param summary empty where it has none
 * @param restricted the body is matched and never shown
 */
public record ArticleText(String title, String body, String summary, List<Value> values, boolean restricted) {

    public static ArticleText of(Article article) {
        return new ArticleText(
                article.title(),
                article.body(),
                requireNonNullElse(article.summary(), ""),
                Stream.of(
                                article.categories().stream().map(each -> new Value(Facet.CATEGORY, each)),
                                article.tags().stream().map(each -> new Value(Facet.TAG, each)),
                                article.authors().stream().map(each -> new Value(Facet.AUTHOR, each)),
                                Stream.ofNullable(article.language()).map(each -> new Value(Facet.LANG, each)),
                                Stream.ofNullable(article.source()).map(each -> new Value(Facet.SOURCE, each)))
                        .flatMap(values -> values)
                        .toList(),
                article.restricted());
    }

    public Stream<String> valuesOf(Facet facet) {
        return values.stream().filter(value -> value.facet() == facet).map(Value::value);
    }

    /** Absent where it names none whose word forms are known. */
    public @Nullable Language language() {
        return valuesOf(Facet.LANG).findFirst().flatMap(Language::named).orElse(null);
    }

    public int length() {
        return title.length() + body.length() + summary.length();
    }
}
