package dev.tipoff.notifier.seen;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.search.articles.ArticleSearch;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.seen.PendingMatches;
import dev.tipoff.store.seen.SeenSet;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Finds the matches that wait for a digest, by running each alert that has some over its part of the window. */
@Singleton
public class OpenMatches {

    /** @param articleIds those that the alert matches now, and that were neither read nor sent */
    public record OfAlert(Alert alert, PendingMatches span, List<String> articleIds) {}

    private static final int SEARCHES_AT_ONCE = 4;

    private final AlertStore alerts;
    private final ArticleSearch search;

    OpenMatches(AlertStore alerts, ArticleSearch search) {
        this.alerts = alerts;
        this.search = search;
    }

    /** Those that came in after the time that is given for their publication. It asks Elasticsearch nothing where nothing waits. */
    public Uni<List<OfAlert>> of(
            String subscriberId, SeenSet seen, PublicationSet within, Function<Publication, Instant> after) {
        if (seen.waiting().isEmpty()) {
            return Uni.createFrom().item(List.of());
        }
        return alerts.ofSubscriber(subscriberId).chain(own -> {
            Map<String, Alert> active = new HashMap<>();
            own.stream()
                    .filter(alert -> alert.isActive() && within.has(alert.publication()))
                    .forEach(alert -> active.put(PendingMatches.mark(alert.id()), alert));
            return Each.map(
                    seen.waits().stream()
                            .filter(wait -> active.containsKey(wait.alertMark()))
                            .toList(),
                    SEARCHES_AT_ONCE,
                    wait -> find(requireNonNull(active.get(wait.alertMark())), wait, seen, after));
        });
    }

    private Uni<OfAlert> find(Alert alert, PendingMatches wait, SeenSet seen, Function<Publication, Instant> after) {
        return search.alertedBetween(
                        alert,
                        Collections.max(List.of(
                                wait.since(), after.apply(alert.publication()).plusMillis(1))),
                        wait.until())
                .map(found -> new OfAlert(
                        alert,
                        wait,
                        found.stream()
                                .map(ArticleSearch.Found::articleId)
                                .filter(articleId -> !seen.contains(articleId))
                                .toList()));
    }
}
