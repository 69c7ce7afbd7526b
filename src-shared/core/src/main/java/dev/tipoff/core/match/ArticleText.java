package dev.tipoff.core.match;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.fields.FieldType;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.query.Filters;
import dev.tipoff.core.query.Query.Facet;
import dev.tipoff.core.query.Query.Value;
import dev.tipoff.text.copies.StoryText;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.tokens.Folding;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What queries see of an article.
 *
 * @param summary empty where it has none
 * @param restricted the body is matched and never shown
 */
public record ArticleText(
        String title,
        String body,
        String summary,
        List<Value> values,
        ArticleFields fields,
        boolean restricted,
        Publication publication) {
    private static final int LONGEST_DOMAIN = 253;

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
                article.fields(),
                article.restricted(),
                article.publication());
    }

    public Stream<String> valuesOf(Facet facet) {
        return values.stream()
                .filter(value -> value.field().equals(facet.label()))
                .map(Value::value);
    }

    public ArticleText with(ArticleFields other) {
        return new ArticleText(title, body, summary, values, other, restricted, publication);
    }

    /** With those of the site's keyword and boolean fields, and the sites that its source belongs to. */
    Stream<Value> allValues() {
        Stream<Value> own = fields.entries().stream()
                .filter(entry -> entry.field().type() == FieldType.KEYWORD
                        || entry.field().type() == FieldType.BOOLEAN)
                .flatMap(entry -> entry.values().stream()
                        .map(value ->
                                new Value(entry.field().name(), value.json().asText())));
        Stream<Value> sites = valuesOf(Facet.SOURCE)
                .map(source -> Filters.domain(Folding.lowerCase(source)).replaceFirst("[/:].*+", ""))
                .filter(host -> host.length() <= LONGEST_DOMAIN)
                .flatMap(host -> Stream.iterate(
                        host, domain -> !domain.isEmpty(), domain -> domain.replaceFirst("^[^.]*+\\.?+", "")))
                .map(domain -> new Value(Value.SITE, domain));
        return Stream.of(values.stream(), own, sites).flatMap(each -> each);
    }

    /** Absent where it names none whose word forms are known. */
    public @Nullable Language language() {
        return valuesOf(Facet.LANG).findFirst().flatMap(Language::named).orElse(null);
    }

    /** An article without a body is compared by its summary. */
    public StoryText storyText() {
        return new StoryText(title, body.isBlank() ? summary : body, !fields.isEmpty());
    }

    public int length() {
        return title.length() + body.length() + summary.length();
    }
}
