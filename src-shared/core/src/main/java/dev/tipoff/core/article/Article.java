package dev.tipoff.core.article;

import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.publication.Publication;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of an article. Its text is plain, with no control characters but line feeds, tabs and paragraph separators in
 * the body and the summary.
 *
 * @param restricted the body is matched and never shown
 * @param silent it is indexed and alerts nobody
 * @param storyId shared by the articles that the publisher knows to be one story
 * @param canonicalUrl where the story first stood, if that is not {@code url}
 * @param urgent it passes quiet hours and the burst limit
 */
public record Article(
        String id,
        String title,
        String body,
        @Nullable String summary,
        List<String> categories,
        List<String> tags,
        List<String> authors,
        @Nullable String language,
        @Nullable String source,
        @Nullable String url,
        @Nullable Instant publishedDate,
        @Nullable Instant updatedDate,
        boolean restricted,
        boolean silent,
        ArticleFields fields,
        Publication publication,
        @Nullable String storyId,
        @Nullable String canonicalUrl,
        boolean urgent)
        implements NewsItem {

    public Article {
        categories = List.copyOf(categories);
        tags = List.copyOf(tags);
        authors = List.copyOf(authors);
    }

    /** One that is not urgent, and names no story. */
    public Article(
            String id,
            String title,
            String body,
            @Nullable String summary,
            List<String> categories,
            List<String> tags,
            List<String> authors,
            @Nullable String language,
            @Nullable String source,
            @Nullable String url,
            @Nullable Instant publishedDate,
            @Nullable Instant updatedDate,
            boolean restricted,
            boolean silent,
            ArticleFields fields,
            Publication publication) {
        this(
                id,
                title,
                body,
                summary,
                categories,
                tags,
                authors,
                language,
                source,
                url,
                publishedDate,
                updatedDate,
                restricted,
                silent,
                fields,
                publication,
                null,
                null,
                false);
    }

    /** The same content under another id, or for another audience. */
    public Article as(String otherId, boolean isSilent, Publication within) {
        return new Article(
                otherId,
                title,
                body,
                summary,
                categories,
                tags,
                authors,
                language,
                source,
                url,
                publishedDate,
                updatedDate,
                restricted,
                isSilent,
                fields,
                within,
                storyId,
                canonicalUrl,
                urgent);
    }
}
