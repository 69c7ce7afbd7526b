package dev.tipoff.notifier.web.status;

import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.notifier.api.subscribers.DeliveryCursor;
import dev.tipoff.notifier.http.Listing;
import dev.tipoff.search.articles.ArticleIndex;
import dev.tipoff.store.history.History;
import dev.tipoff.store.history.OutcomeSubject;
import dev.tipoff.text.OneLine;
import io.quarkus.qute.TemplateData;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What became of one subscriber's matches, a page at a time. */
@Singleton
public class Histories {

    /** @param title absent where the article is retracted, or Elasticsearch is away */
    @TemplateData
    public record Item(String id, @Nullable String title) {}

    @TemplateData
    public record Event(
            Instant at,
            String status,
            String reason,
            String frequency,
            String destination,
            List<Item> articles,
            long moreArticles,
            String detail) {}

    /** @param next the cursor of the page with older events */
    @TemplateData
    public record Events(List<Event> events, @Nullable String next) {}

    private static final int PAGE = 50;
    private static final int ARTICLES_LISTED = 5;
    private static final Duration TIME_FOR_TITLES = Duration.ofSeconds(2);

    private final History history;
    private final ArticleIndex articles;

    Histories(History history, ArticleIndex articles) {
        this.history = history;
        this.articles = articles;
    }

    Uni<Events> of(String subscriberId, @Nullable String articleId, DeliveryCursor after, PublicationSet within) {
        return history.page(subscriberId, articleId, after.at(), after.event(), PAGE + 1)
                .map(found -> Listing.of(found, PAGE, DeliveryCursor::of))
                .map(page -> page.with(page.items().stream()
                        .filter(each -> each.isWithin(within))
                        .toList()))
                .chain(page -> titles(page.items().stream()
                                .flatMap(each -> listed(each, articleId).stream())
                                .distinct()
                                .toList())
                        .map(titles -> new Events(
                                page.items().stream()
                                        .map(each -> event(each, listed(each, articleId), titles))
                                        .toList(),
                                page.next())));
    }

    /** The history can do without them. */
    private Uni<Map<String, String>> titles(List<String> articleIds) {
        return articles.titles(articleIds)
                .onFailure(Outage.class)
                .recoverWithItem(Map.<String, String>of())
                .ifNoItem()
                .after(TIME_FOR_TITLES)
                .recoverWithItem(Map.<String, String>of());
    }

    private static List<String> listed(History.Delivery delivery, @Nullable String wanted) {
        return wanted != null
                ? List.of(wanted)
                : delivery.subject().articleIds().stream()
                        .limit(ARTICLES_LISTED)
                        .toList();
    }

    private static Event event(History.Delivery delivery, List<String> listed, Map<String, String> titles) {
        OutcomeSubject subject = delivery.subject();
        return new Event(
                delivery.at(),
                delivery.outcome().status(),
                delivery.outcome().reason(),
                subject.frequency().label(),
                subject.destination().kind().label(),
                listed.stream()
                        .map(id -> new Item(OneLine.of(id, 120), titles.get(id)))
                        .toList(),
                subject.articleIds().size() - listed.size(),
                delivery.detail());
    }
}
