package dev.tipoff.notifier.web.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.delivery.brand.Edition;
import dev.tipoff.delivery.brand.Words;
import dev.tipoff.delivery.render.ArticleView;
import dev.tipoff.search.articles.ArticleSearch;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.text.OneLine;
import io.quarkus.qute.TemplateData;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An alert's feed as its template sees it. Nothing in it depends on when it is asked for. */
@TemplateData
public record AtomView(
        String id, String title, String subtitle, String updated, String self, String author, List<Entry> entries) {

    @TemplateData
    public record Entry(
            String id,
            String title,
            @Nullable String url,
            @Nullable String source,
            String published,
            String updated,
            String summary) {}

    static AtomView of(Alert alert, List<ArticleSearch.Matched> matches, String self, Edition edition) {
        Words words = edition.words();
        Instant updated = matches.stream()
                .map(ArticleSearch.Matched::at)
                .max(Comparator.naturalOrder())
                .orElse(alert.createdAt());
        return new AtomView(
                urn(alert.subscriberId(), alert.id()),
                ArticleView.label(alert),
                alert.isActive()
                        ? words.say("feed_subtitle", OneLine.of(alert.query(), 300))
                        : words.of("feed", alert.status()),
                updated.toString(),
                self,
                edition.site().brand().name(),
                matches.stream()
                        .map(match -> entry(alert, match.excerpt(), match.at(), words))
                        .toList());
    }

    private static Entry entry(Alert alert, Excerpt excerpt, Instant matched, Words words) {
        String details = ArticleView.of(excerpt, alert.schedule().zone(), List.of(), words)
                .details();
        return new Entry(
                urn(alert.subscriberId(), alert.id(), excerpt.articleId()),
                excerpt.title(),
                Iri.of(excerpt.url()),
                excerpt.source(),
                excerpt.date().toString(),
                matched.toString(),
                (details + '\n' + excerpt.snippet().text()).strip());
    }

    /** Feed readers keep these, so what goes into one cannot change. */
    private static String urn(String... ids) {
        return "urn:uuid:" + UUID.nameUUIDFromBytes(("tipoff\0" + String.join("\0", ids)).getBytes(UTF_8));
    }
}
