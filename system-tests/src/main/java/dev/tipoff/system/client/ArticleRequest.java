package dev.tipoff.system.client;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An article as a publisher sends it. */
public record ArticleRequest(
        String id,
        String title,
        String body,
        @Nullable String url,
        @Nullable Instant publishedDate) {

    public static ArticleRequest of(String id, String title, String body) {
        return new ArticleRequest(id, title, body, null, null);
    }

    public ArticleRequest withText(String newTitle, String newBody) {
        return new ArticleRequest(id, newTitle, newBody, url, publishedDate);
    }

    public ArticleRequest at(String newUrl) {
        return new ArticleRequest(id, title, body, newUrl, publishedDate);
    }

    public ArticleRequest published(Instant date) {
        return new ArticleRequest(id, title, body, url, date);
    }
}
