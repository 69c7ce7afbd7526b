package dev.tipoff.search.articles;

import dev.tipoff.core.article.ArticleState;
import dev.tipoff.core.publication.Publication;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the index has of an article, apart from its text.
 *
 * @param title absent, like the URL, once the article is retracted or has expired
 * @param urlKeys by which its URL and its earlier ones find it, also when it has none any more
 * @param editUnmatched its content has changed since it was last matched against the alerts
 */
public record StoredArticle(
        String id,
        @Nullable String title,
        @Nullable String url,
        List<String> urlKeys,
        ArticleState state,
        boolean editUnmatched,
        @Nullable Instant expiredAt,
        Publication publication) {}
