package dev.tipoff.search.articles;

import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.text.Snippet;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that may be shown of an article that matched. It never holds any of a restricted body.
 *
 * @param date when it was published or, if the publisher did not say, received
 */
public record Excerpt(
        String articleId,
        String title,
        @Nullable String url,
        @Nullable String source,
        Instant date,
        Snippet snippet,
        ArticleFields fields) {
    Excerpt with(Snippet passage) {
        return new Excerpt(articleId, title, url, source, date, passage, fields);
    }
}
