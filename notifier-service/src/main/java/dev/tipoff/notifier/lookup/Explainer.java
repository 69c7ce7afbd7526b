package dev.tipoff.notifier.lookup;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Ids;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.delivery.channel.mail.RelayCheck;
import dev.tipoff.notifier.lookup.FoundReaders.Subscriber;
import dev.tipoff.search.analysis.Analysis;
import dev.tipoff.search.articles.ArticleFinder;
import dev.tipoff.search.articles.ArticleTexts;
import dev.tipoff.search.articles.LoadedArticle;
import dev.tipoff.search.articles.StoredArticle;
import dev.tipoff.search.lists.ListIndex;
import dev.tipoff.store.history.History;
import dev.tipoff.store.hold.Hold;
import dev.tipoff.store.ledger.LedgerSettings;
import dev.tipoff.store.seen.SeenSets;
import io.quarkus.qute.TemplateData;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says why some readers get no mail at all, or got none about an article. */
@Singleton
public class Explainer {

    /** @param explanations one for each subscriber and article, and none where no article was asked about */
    @TemplateData
    public record Answer(Finding finding, List<Explanation> explanations) {}

    private static final int MOST_DELIVERIES = 1000;
    private static final int AT_ONCE = 8;

    private final ArticleFinder articles;
    private final ArticleTexts texts;
    private final QueueSearch queues;
    private final History history;
    private final SeenSets seenSets;
    private final Hold hold;
    private final RelayCheck relay;
    private final LedgerSettings ledger;
    private final Clock clock;
    private final Analysis analysis;
    private final ListIndex lists;

    Explainer(
            ArticleFinder articles,
            ArticleTexts texts,
            QueueSearch queues,
            History history,
            SeenSets seenSets,
            Hold hold,
            RelayCheck relay,
            LedgerSettings ledger,
            Clock clock,
            Analysis analysis,
            ListIndex lists) {
        this.analysis = analysis;
        this.lists = lists;
        this.articles = articles;
        this.texts = texts;
        this.queues = queues;
        this.history = history;
        this.seenSets = seenSets;
        this.hold = hold;
        this.relay = relay;
        this.ledger = ledger;
        this.clock = clock;
    }

    /**
     * The article that a request asks about, if it does.
     *
     * @throws BadInput if the text can be neither an id nor a URL
     */
    public static Optional<String> wanted(@Nullable String typed) {
        return Optional.ofNullable(typed).filter(text -> !text.isBlank()).map(text -> Ids.clean("article", text));
    }

    public Uni<Answer> explain(FoundReaders readers, Optional<String> idOrUrl) {
        if (readers.subscribers().isEmpty()) {
            return Uni.createFrom().item(new Answer(readers.withoutSubscriber(), List.of()));
        }
        return stoppages()
                .chain(stoppages -> idOrUrl.isEmpty()
                        ? Uni.createFrom().item(new Answer(aboutAllMail(readers, stoppages), List.of()))
                        : aboutArticle(readers, idOrUrl.get(), stoppages));
    }

    private Uni<Stoppages> stoppages() {
        return Uni.combine().all().unis(hold.state(), relay.problems()).with(Stoppages::new);
    }

    private static Finding aboutAllMail(FoundReaders readers, Stoppages stoppages) {
        return readers.subscribers().stream()
                .flatMap(subscriber ->
                        subscriber.alerts().stream().map(alert -> aboutAllMail(subscriber, alert, stoppages)))
                .min(Finding.FURTHEST_FIRST)
                .orElseGet(() -> Reason.NO_ALERTS.because("The subscriber has no alerts."));
    }

    private static Finding aboutAllMail(Subscriber subscriber, Alert alert, Stoppages stoppages) {
        if (!alert.isActive()) {
            return Reason.ALERT_NOT_ACTIVE.because("No alert is active. ‘" + alert.label() + "’ is "
                    + alert.status().label() + ".");
        }
        return subscriber
                .unreachable(alert.destination())
                .or(() -> stoppages.of(alert.destination()))
                .orElseGet(() -> Reason.READY.because(
                        "An alert is active, and nothing stops its mail. Give an article to see what became of it."));
    }

    private Uni<Answer> aboutArticle(FoundReaders readers, String idOrUrl, Stoppages stoppages) {
        return articles.find(idOrUrl)
                .map(all -> new ArticleFinder.Named(
                        all.articles().stream()
                                .filter(each -> readers.within().has(each.publication()))
                                .toList(),
                        all.complete()))
                .chain(named -> named.articles().isEmpty()
                        ? trace(readers, idOrUrl, null, named.complete(), stoppages)
                        : Each.slice(
                                named.articles(),
                                1,
                                one -> trace(readers, one.get(0).id(), one.get(0), true, stoppages)))
                .map(explanations -> new Answer(
                        explanations.stream()
                                .map(Explanation::answer)
                                .min(Finding.FURTHEST_FIRST)
                                .orElseThrow(),
                        explanations));
    }

    /** The stores are read in the order in which a match passes them, so one that moves on meanwhile is met again. */
    private Uni<List<Explanation>> trace(
            FoundReaders readers,
            String articleId,
            @Nullable StoredArticle article,
            boolean allUrlsSearched,
            Stoppages stoppages) {
        Set<String> ids = readers.subscribers().stream().map(Subscriber::id).collect(Collectors.toSet());
        Set<String> used = readers.subscribers().stream()
                .flatMap(subscriber -> subscriber.alerts().stream())
                .flatMap(alert -> alert.parse().lists().stream())
                .collect(Collectors.toSet());
        Instant now = clock.instant();
        return Uni.combine()
                .all()
                .unis(texts.current(articleId), queues.news(articleId, article == null), lists.named(used))
                .withUni((text, news, loaded) -> queues.matches(ids, articleId)
                        .map(queued -> new ArticleTrace.Facts(
                                article,
                                allUrlsSearched,
                                text instanceof LoadedArticle.Published published ? published.text() : null,
                                alert -> analysis.prepare(alert.parse()).with(loaded),
                                news,
                                queued,
                                stoppages,
                                now.minus(ledger.retention()),
                                now)))
                .chain(facts -> Each.map(
                        readers.subscribers(),
                        AT_ONCE,
                        subscriber -> explain(subscriber, articleId, facts, readers.within())));
    }

    private Uni<Explanation> explain(
            Subscriber subscriber, String articleId, ArticleTrace.Facts facts, PublicationSet within) {
        StoredArticle article = facts.article();
        return Uni.combine()
                .all()
                .unis(history.latest(subscriber.id(), articleId, MOST_DELIVERIES), seenSets.of(subscriber.id()))
                .with((deliveries, seen) -> new ArticleTrace(
                        facts,
                        subscriber,
                        deliveries.stream()
                                .filter(each -> each.isWithin(within))
                                .toList(),
                        seen))
                .map(trace -> new Explanation(
                        subscriber.id(),
                        articleId,
                        article == null ? null : article.title(),
                        article == null ? null : article.url(),
                        trace.overall(),
                        subscriber.alerts().stream()
                                .map(alert -> new Explanation.OfAlert(alert.id(), alert.query(), trace.of(alert)))
                                .toList()));
    }
}
